type: script
path: f/claims/get
