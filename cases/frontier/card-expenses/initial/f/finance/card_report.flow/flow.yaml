summary: Report on a card statement
schema:
  type: object
  required:
  - rows
  properties:
    rows:
      type: array
    budget:
      type: integer
    top:
      type: integer
      default: 2
value:
  flow_env:
    receipt_from: 5000
  modules:
  - id: split
    value:
      type: rawscript
      language: python3
      content: |
        def main(rows: list):
            return {
                "charges": [r for r in rows if r["cents"] > 0],
                "refunds": [r for r in rows if r["cents"] < 0],
            }
      input_transforms:
        rows:
          type: javascript
          expr: flow_input.rows
  - id: lines
    value:
      type: forloopflow
      iterator:
        type: javascript
        expr: results.split.charges
      skip_failures: false
      modules:
      - id: receipt
        value:
          type: branchone
          branches:
          - expr: flow_input.iter.value.cents >= flow_env.receipt_from
            modules:
            - id: large
              value:
                type: rawscript
                language: python3
                content: |
                  def main(has_receipt: bool = False):
                      return "ok" if has_receipt else "missing"
                input_transforms:
                  has_receipt:
                    type: javascript
                    expr: flow_input.iter.value.receipt
          default:
          - id: small
            value:
              type: rawscript
              language: python3
              content: |
                def main():
                    return "not needed"
              input_transforms: {}
      - id: book
        value:
          type: rawscript
          language: python3
          content: |
            ACCOUNTS = {"travel": 6600, "meals": 6640, "software": 6495}


            def main(row: dict, receipt: str):
                return {"merchant": row["merchant"].strip(), "account": ACCOUNTS[row["category"]], "cents": row["cents"], "receipt": receipt}
          input_transforms:
            row:
              type: javascript
              expr: flow_input.iter.value
            receipt:
              type: javascript
              expr: results.receipt
        continue_on_error: true
  - id: check
    value:
      type: rawscript
      language: python3
      content: |
        def main(charges: list, budget: int):
            spent = sum(c["cents"] for c in charges)
            return {"within": spent <= budget, "spent": spent}
      input_transforms:
        charges:
          type: javascript
          expr: results.split.charges
        budget:
          type: javascript
          expr: flow_input.budget
    skip_if:
      expr: '!flow_input.budget'
    stop_after_if:
      expr: '!result.within'
      skip_if_stopped: false
      error_message: ''
  - id: report
    value:
      type: rawscript
      language: python3
      content: |
        def main(lines: list, charges: int = 0, refunds: int = 0, top: int = 3):
            booked = [line for line in lines if "error" not in line]
            return {
                "heading": f"{charges} charges, {refunds} refunds",
                "unbooked": len(lines) - len(booked),
                "largest": sorted(booked, key=lambda line: -line["cents"])[:top],
                "chase": [line["merchant"] for line in booked if line["receipt"] == "missing"],
            }
      input_transforms:
        lines:
          type: javascript
          expr: results.lines
        charges:
          type: javascript
          expr: results.split.charges.length
        refunds:
          type: javascript
          expr: results.split.refunds.length
        top:
          type: javascript
          expr: flow_input.top
