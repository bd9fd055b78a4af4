resource_type: server
value: {url: "http://stub.invalid/acme", token: acme-key}
