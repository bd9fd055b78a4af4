summary: Sign up an invited user
schema:
  type: object
  required: [code]
  properties:
    code: {type: string}
    coupon: {type: string}
value:
  modules:
    - id: invite
      value:
        type: script
        path: f/signup/find_invite
        input_transforms:
          code: {type: javascript, expr: flow_input.code}
    - id: existing
      value:
        type: script
        path: f/signup/find_account
        input_transforms:
          email: {type: javascript, expr: results.invite.email}
      stop_after_if: {expr: result.id !== null, skip_if_stopped: false}
    - id: price
      value:
        type: script
        path: f/signup/get_price
        input_transforms:
          plan: {type: javascript, expr: results.invite.plan}
    - id: coupon
      value:
        type: script
        path: f/signup/use_coupon
        input_transforms:
          coupon: {type: javascript, expr: flow_input.coupon}
          cents: {type: javascript, expr: results.price.cents}
      skip_if: {expr: '!flow_input.coupon || results.price.cents === 0'}
      continue_on_error: true
    - id: tax
      value:
        type: script
        path: f/signup/add_tax
        input_transforms:
          cents: {type: javascript, expr: 'previous_result.cents ?? results.price.cents'}
          country: {type: javascript, expr: results.invite.country}
    - id: charge
      value:
        type: script
        path: f/signup/charge
        input_transforms:
          email: {type: javascript, expr: results.invite.email}
          cents: {type: javascript, expr: results.tax.cents}
      skip_if: {expr: results.tax.cents === 0}
    - id: account
      value:
        type: script
        path: f/signup/create_account
        input_transforms:
          email: {type: javascript, expr: results.invite.email}
          payment: {type: javascript, expr: 'previous_result.id ?? null'}
    - id: bonus
      value:
        type: script
        path: f/signup/credit_referrer
        input_transforms:
          referrer: {type: javascript, expr: results.invite.referrer}
          cents: {type: javascript, expr: Math.floor(results.tax.cents / 10)}
      skip_if: {expr: '!results.invite.referrer || !results.charge.id'}
      continue_on_error: true
    - id: welcome
      value:
        type: script
        path: f/signup/send_welcome
        input_transforms:
          account: {type: javascript, expr: results.account.id}
          paid_cents: {type: javascript, expr: results.tax.cents}
  failure_module:
    id: failure
    value:
      type: script
      path: f/signup/reject
      input_transforms:
        code: {type: javascript, expr: flow_input.code}
        reason: {type: javascript, expr: error.message}
        payment: {type: javascript, expr: 'results.charge?.id ?? null'}
        redemption: {type: javascript, expr: 'results.coupon?.id ?? null'}
        account: {type: javascript, expr: 'results.account?.id ?? null'}
