- mutant: 'flow.yaml: step known: without skip_if'
  reason: Looking for a company without a number has no effects, and finds none.
- mutant: 'turn 2: flow.yaml: step known: without skip_if'
  reason: Looking for a company without a number has no effects, and finds none.
- mutant: 'flow.yaml: step seat: skip_if: !([-flow_input.vat && -]results.known.seats > 0'
  reason: For a private sign-up the skipped lookup passes on a result that has no seats.
- mutant: 'turn 2: flow.yaml: step seat: skip_if: !([-flow_input.vat && -]results.known.seats > 0'
  reason: For a private sign-up the skipped lookup passes on a result that has no seats.
- mutant: 'flow.yaml: step terms: (seat?.error && !seat.error.message.[-includes-]{+startsWith+}("no seat left"))'
  reason: The script's message is exactly these words.
- mutant: 'turn 2: flow.yaml: step terms: (seat?.error && !seat.error.message.[-includes-]{+startsWith+}("no seat left"))'
  reason: The script's message is exactly these words.
- mutant: 'flow.yaml: step terms: id = seat?.id[- ?? null-];'
  reason: Windmill stores an undefined field of a script's result as null.
- mutant: 'turn 2: flow.yaml: step terms: id = seat?.id[- ?? null-];'
  reason: Windmill stores an undefined field of a script's result as null.
- mutant: 'flow.yaml: step terms: ?? country, taxed: [-!id && -](!register || register.country'
  reason: With a seat the amount that is taxed is 0.
- mutant: 'turn 2: flow.yaml: step terms: ?? country, taxed: [-!id && -](!register || register.country'
  reason: With a seat the amount that is taxed is 0.
- mutant: 'flow.yaml: step terms: seat: [-flow_input.vat && -]results.known.seats > 0'
  reason: A skipped seat passes on the price, which has neither an id nor an error.
- mutant: 'flow.yaml: step terms: seat: [-flow_input.vat && results.known.seats > 0 && results.price.c...-]{+true+} ? results.seat :'
  reason: A skipped seat passes on the price, which has neither an id nor an error.
- mutant: 'flow.yaml: step terms: seat: flow_input.vat[- && results.known.seats > 0-] && results.price.cents >'
  reason: A skipped seat passes on the price, which has neither an id nor an error.
- mutant: 'flow.yaml: step terms: seat: flow_input.vat && results.known.seats [->-]{+>=+} 0 && results.price.cents'
  reason: A skipped seat passes on the price, which has neither an id nor an error.
- mutant: 'flow.yaml: step terms: seat: results.known.seats > 0[- && results.price.cents > 0-] ? results.seat :'
  reason: A skipped seat passes on the price, which has neither an id nor an error.
- mutant: 'flow.yaml: step terms: seat: 0 && results.price.cents [->-]{+>=+} 0 ? results.seat'
  reason: A skipped seat passes on the price, which has neither an id nor an error.
- mutant: 'turn 2: flow.yaml: step terms: seat: [-flow_input.vat && -]results.known.seats > 0'
  reason: A skipped seat passes on the price, which has neither an id nor an error.
- mutant: 'turn 2: flow.yaml: step terms: seat: [-flow_input.vat && results.known.seats > 0 && results.price.c...-]{+true+} ? results.seat :'
  reason: A skipped seat passes on the price, which has neither an id nor an error.
- mutant: 'turn 2: flow.yaml: step terms: seat: flow_input.vat[- && results.known.seats > 0-] && results.price.cents >'
  reason: A skipped seat passes on the price, which has neither an id nor an error.
- mutant: 'turn 2: flow.yaml: step terms: seat: flow_input.vat && results.known.seats [->-]{+>=+} 0 && results.price.cents'
  reason: A skipped seat passes on the price, which has neither an id nor an error.
- mutant: 'turn 2: flow.yaml: step terms: seat: results.known.seats > 0[- && results.price.cents > 0-] ? results.seat :'
  reason: A skipped seat passes on the price, which has neither an id nor an error.
- mutant: 'turn 2: flow.yaml: step terms: seat: 0 && results.price.cents [->-]{+>=+} 0 ? results.seat'
  reason: A skipped seat passes on the price, which has neither an id nor an error.
- mutant: 'flow.yaml: step terms: company: [-flow_input.vat-]{+true+} ? results.known.id :'
  reason: 'For a private sign-up the skipped steps pass on the search for an account, which is {id: null}.'
- mutant: 'turn 2: flow.yaml: step terms: company: [-flow_input.vat-]{+true+} ? results.known.id :'
  reason: 'For a private sign-up the skipped steps pass on the search for an account, which is {id: null}.'
- mutant: 'turn 2: flow.yaml: step terms: register: [-flow_input.vat && -](results.number.valid || results.known.id)'
  reason: 'For a private sign-up the skipped steps pass on the search for an account, which is {id: null}.'
- mutant: 'flow.yaml: step tax: cents: [-results.terms.seat-]{+false+} ? 0 :'
  reason: The step is skipped when there is a seat.
- mutant: 'flow.yaml: step tax: cents: results.terms.seat ? [-0-]{+1+} : results.coupon.cents ??'
  reason: The step is skipped when there is a seat.
- mutant: 'turn 2: flow.yaml: step tax: cents: [-results.terms.seat-]{+false+} ? 0 :'
  reason: The step is skipped when there is a seat.
- mutant: 'turn 2: flow.yaml: step tax: cents: results.terms.seat ? [-0-]{+1+} : results.coupon.cents ??'
  reason: The step is skipped when there is a seat.
- mutant: 'flow.yaml: step tax: without skip_if'
  reason: Working out tax has no effects, and its result is read only for those who are taxed.
- mutant: 'turn 2: flow.yaml: step tax: without skip_if'
  reason: Working out tax has no effects, and its result is read only for those who are taxed.
- mutant: 'flow.yaml: step account: payment: [-results.due?.cents > 0-]{+true+} ? results.charge?.id ??'
  reason: A skipped charge passes on the amount due, which has no id.
- mutant: 'flow.yaml: failure_module: payment: [-results.due?.cents > 0-]{+true+} ? results.charge?.id ??'
  reason: A skipped charge passes on the amount due, which has no id.
- mutant: 'turn 2: flow.yaml: step account: payment: [-results.due?.cents > 0-]{+true+} ? results.charge?.id ??'
  reason: A skipped charge passes on the amount due, which has no id.
- mutant: 'turn 2: flow.yaml: failure_module: payment: [-results.due?.cents > 0-]{+true+} ? results.charge?.id ??'
  reason: A skipped charge passes on the amount due, which has no id.
- mutant: 'flow.yaml: step account: payment: results.due?.cents [->-]{+>=+} 0 ? results.charge?.id'
  reason: A skipped charge passes on the amount due, which has no id.
- mutant: 'flow.yaml: failure_module: payment: results.due?.cents [->-]{+>=+} 0 ? results.charge?.id'
  reason: A skipped charge passes on the amount due, which has no id.
- mutant: 'turn 2: flow.yaml: step account: payment: results.due?.cents [->-]{+>=+} 0 ? results.charge?.id'
  reason: A skipped charge passes on the amount due, which has no id.
- mutant: 'turn 2: flow.yaml: failure_module: payment: results.due?.cents [->-]{+>=+} 0 ? results.charge?.id'
  reason: A skipped charge passes on the amount due, which has no id.
- mutant: 'flow.yaml: step account: payment: 0 ? results.charge?.id[- ?? null-] : null'
  reason: A missing id reaches the script as null.
- mutant: 'flow.yaml: failure_module: payment: 0 ? results.charge?.id[- ?? null-] : null'
  reason: A missing id reaches the script as null.
- mutant: 'turn 2: flow.yaml: step account: payment: 0 ? results.charge?.id[- ?? null-] : null'
  reason: A missing id reaches the script as null.
- mutant: 'turn 2: flow.yaml: failure_module: payment: 0 ? results.charge?.id[- ?? null-] : null'
  reason: A missing id reaches the script as null.
- mutant: 'flow.yaml: failure_module: redemption: results.coupon?.id[- ?? null-]'
  reason: A missing id reaches the script as null.
- mutant: 'turn 2: flow.yaml: failure_module: redemption: results.coupon?.id[- ?? null-]'
  reason: A missing id reaches the script as null.
- mutant: 'flow.yaml: failure_module: seat: results.terms?.seat[- ?? null-]'
  reason: A missing id reaches the script as null.
- mutant: 'turn 2: flow.yaml: failure_module: seat: results.terms?.seat[- ?? null-]'
  reason: A missing id reaches the script as null.
- mutant: 'flow.yaml: failure_module: company: results.terms?.create ? results.company?.id[- ?? null-] : null'
  reason: A missing id reaches the script as null.
- mutant: 'turn 2: flow.yaml: failure_module: company: results.terms?.create ? results.company?.id[- ?? null-] : null'
  reason: A missing id reaches the script as null.
