summary: Screen orders
schema:
  type: object
  required: [orders]
  properties:
    orders: {type: array, items: {type: object}}
value:
  modules:
    - id: each
      summary: Look at each order
      value:
        type: forloopflow
        iterator: {type: javascript, expr: flow_input.orders}
        skip_failures: false
        modules:
          - id: reasons
            summary: List the reasons for a review
            value:
              type: rawscript
              language: python3
              content: |
                def main(order: dict) -> dict:
                    reasons = ["big"] if order["total"] > 950 else []
                    if order["billing_country"] != order["shipping_country"]:
                        reasons.append("ships abroad")
                    return {"id": order["id"], "reasons": reasons}
              input_transforms:
                order: {type: javascript, expr: flow_input.iter.value}
    - id: lists
      summary: Make the two lists
      value:
        type: rawscript
        language: python3
        content: |
          def main(orders: list[dict]) -> dict:
              flagged = {order["id"]: order["reasons"] for order in reversed(orders) if order["reasons"]}
              return {"review": list(flagged), "approved": [order["id"] for order in orders if not order["reasons"]], "reasons": flagged}
        input_transforms:
          orders: {type: javascript, expr: results.each}
