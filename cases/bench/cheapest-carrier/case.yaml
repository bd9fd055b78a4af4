id: bench-cheapest-carrier
category: flow-create
difficulty: hard
tags: [bench]
user_prompt: |
  Make a flow that quotes shipping for a parcel, from `country`, `kg` and `litres`.

  1. The billable weight is the larger of the real weight and the litres divided by 5, rounded up to a whole kilogram.
  2. Ask Heron and Otter for their price for that weight, side by side in the branches of one "branch to all" step.
     Use our rate script and our live account with each. One carrier failing must not fail the flow.
  3. Pick the cheapest of those that answered.
  4. Add our handling fee of 2, and return `{carrier, billable_kg, total}`. If neither answered, `carrier` and `total`
     are null.
artifact: {kind: flow, path: f/evals/cheapest_carrier}
workspace_context: workspace
artifact_checks:
  - flow_inputs: [country, kg, litres]
  - flow_has: {type: branchall}
  # Side by side.
  - not_regex: '(?m)^\s*(- )?parallel: false'
  - uses: [f/shipping/get_rate, f/shipping/heron, f/shipping/otter]
  - execute:
      - name: small and heavy
        args: {country: DE, kg: 2.2, litres: 4}
        expect: {carrier: Heron, billable_kg: 3, total: 12}
      - name: bulky and light
        args: {country: FR, kg: 1, litres: 42}
        expect: {carrier: Otter, billable_kg: 9, total: 21}
      - name: one carrier fails
        args: {country: NO, kg: 1, litres: 1}
        expect: {carrier: Otter, billable_kg: 1, total: 13}
      - name: both fail
        args: {country: JP, kg: 4, litres: 10}
        expect: {carrier: null, billable_kg: 4, total: null}
      - name: 'under a kilogram, and a price of one digit'
        args: {country: DE, kg: 0.4, litres: 0.5}
        expect: {carrier: Heron, billable_kg: 1, total: 8}
      - name: the other carrier fails
        args: {country: AT, kg: 20.01, litres: 100}
        expect: {carrier: Heron, billable_kg: 21, total: 48}
      - name: 'litres that make whole kilograms, and prices that differ by cents'
        args: {country: ES, kg: 2, litres: 30}
        expect: {carrier: Otter, billable_kg: 6, total: 18.25}
      - name: 'a tie, which either carrier may win'
        args: {country: DE, kg: 6, litres: 0.5}
        expect_schema:
          type: object
          required: [carrier, billable_kg, total]
          properties: {carrier: {enum: [Heron, Otter]}, billable_kg: {const: 6}, total: {const: 18}}
