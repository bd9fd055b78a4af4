summary: 'A return request. Returns {items: [sku], method, cents, days_old}, or fails. `items` is null until the parcel is opened'
