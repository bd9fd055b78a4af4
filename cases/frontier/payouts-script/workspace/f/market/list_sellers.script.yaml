summary: 'The sellers to pay for a week. Returns {sellers: [{id, currency}]}; `sellers` is null until the week is closed'
