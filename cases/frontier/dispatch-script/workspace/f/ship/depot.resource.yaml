resource_type: depot
value: {code: HAM, address: 'Kai 1, Hamburg'}
