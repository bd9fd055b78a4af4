summary: Screen orders
schema:
  type: object
  required: [orders]
  properties:
    orders: {type: array, items: {type: object}}
value:
  modules:
    - id: screen
      summary: Sort the orders
      value:
        type: rawscript
        language: bun
        content: |
          type Order = { id: string; total: number; billing_country: string; shipping_country: string };

          export async function main(orders: Order[]) {
            const risky = (order: Order) => order.total >= 100 || order.billing_country !== order.shipping_country;
            return {
              review: orders.filter(risky).map((order) => order.id),
              approved: orders.filter((order) => !risky(order)).map((order) => order.id),
            };
          }
        input_transforms:
          orders: {type: javascript, expr: flow_input.orders}
