- mutant: 'flow.yaml: step vats: with parallel: true'
  reason: Working out VAT has no effects, and the results keep their order.
- mutant: 'flow.yaml: step vats: iterator: [-flow_input.refund && -]flow_input.currency !== ''USD'''
  reason: The loop is in the branch for refunds.
- mutant: 'flow.yaml: step change: : 1) : [-0-]{+1+};'
  reason: A guest then has 1 point before and after, so the difference is still 0.
- mutant: 'flow.yaml: step change: vat, fee, points: [-Math.max(points, 0)-]{+(points)+} };'
  reason: What is left of an order is never less than its VAT and fee.
- mutant: 'flow.yaml: step change: = [was.points >= [-150-]{+149+}, now.points >='
  reason: So many points are always doubled, and so never 149.
- mutant: 'flow.yaml: step change: 150, now.points >= [-150-]{+149+}];'
  reason: So many points are always doubled, and so never 149.
- mutant: 'flow.yaml: step voucher: skip_if: ?? 0) < [-150-]{+149+}'
  reason: So many points are always doubled, and so never 149.
- mutant: 'flow.yaml: step fee_back: after points_back'
  reason: The prompt gives these bookings no order.
- mutant: 'flow.yaml: step points_back: after cancel'
  reason: The prompt gives these bookings no order.
- mutant: 'flow.yaml: step earned: vat: results.tax.vat[- ?? 0-]'
  reason: Subtracting null subtracts 0.
- mutant: 'flow.yaml: step earned: fee: previous_result.fee[- ?? 0-]'
  reason: Subtracting null subtracts 0.
- mutant: 'flow.yaml: step earned: vat and fee swapped'
  reason: The step subtracts both.
- mutant: 'flow.yaml: step voucher: skip_if: (results.points.points ?? [-0-]{+1+}) < 150'
  reason: One point earns no voucher either.
- mutant: 'flow.yaml: step answer: voucher: results.voucher.code[- ?? null-]'
  reason: A missing field already reads as null.
