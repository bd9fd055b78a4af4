summary: Send a batch, {label, requests}, through the gateway. Each request is as for send_request. Returns a list of {url, status}, in the same order
