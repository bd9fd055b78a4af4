summary: Send one request, {url, headers, body}, through the gateway. Returns {url, status}
