resource_type: server
value: {url: "http://stub.invalid/birch", token: birch-key}
