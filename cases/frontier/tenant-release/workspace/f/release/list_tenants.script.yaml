summary: >-
  List the tenants as {name, server}. server is the path of the tenant's resource
