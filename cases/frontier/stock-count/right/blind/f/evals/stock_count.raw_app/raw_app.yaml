summary: ""
