type: inline
name: Start a release to a tenant
