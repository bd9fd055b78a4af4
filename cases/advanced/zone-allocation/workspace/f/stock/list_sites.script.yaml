summary: The sites that carry a SKU, best first. Returns a list of at least one {name, zone}
