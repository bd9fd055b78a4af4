summary: Insure a shipment
