probes: []
