summary: 'Record how a reminder went, from its result or from {error: {message}}. Returns the line that it wrote'
