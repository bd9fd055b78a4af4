summary: Have the supplier ship these SKUs to the customer
