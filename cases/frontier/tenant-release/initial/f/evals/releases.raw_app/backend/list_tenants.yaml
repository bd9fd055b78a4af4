type: script
path: f/release/list_tenants
