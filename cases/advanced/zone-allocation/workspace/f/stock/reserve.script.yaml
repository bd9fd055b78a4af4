summary: Reserve a whole quantity at a site. Returns {site, short}; if short is true, nothing was reserved
