type: script
path: f/claims/list
