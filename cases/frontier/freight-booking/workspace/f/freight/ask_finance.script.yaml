summary: Send finance a link to approve a valuable shipment
