summary: Sign up an invited user
schema:
  type: object
  required: [code]
  properties:
    code: { type: string }
    coupon: { type: string }
    vat:
      type: string
      description: VAT number. Leave empty for a private sign-up
value:
  early_return: account
  modules:
    - id: invite
      value:
        type: script
        path: f/signup/find_invite
        input_transforms:
          code: { type: javascript, expr: flow_input.code }
    - id: existing
      value:
        type: script
        path: f/signup/find_account
        input_transforms:
          email: { type: javascript, expr: results.invite.email }
      stop_after_if:
        expr: result.id !== null
        skip_if_stopped: false
    - id: verify
      value:
        type: script
        path: f/signup/verify_vat
        input_transforms:
          vat: { type: javascript, expr: flow_input.vat }
      skip_if:
        expr: "!flow_input.vat"
      continue_on_error: true
    - id: valid
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(typed: any, register: any) {
            if (!typed) return { verified: false, vat: null, name: null, country: null };
            if (register.error) {
              const vat = String(typed).replace(/\s+/g, "").toUpperCase();
              return { verified: false, vat, name: null, country: vat.slice(0, 2) };
            }
            if (!register.valid) throw new Error("invalid VAT number");
            return { verified: true, vat: register.vat, name: register.name, country: register.country };
          }
        input_transforms:
          typed: { type: javascript, expr: "flow_input.vat ?? null" }
          register: { type: javascript, expr: results.verify }
    - id: known
      value:
        type: script
        path: f/signup/find_company
        input_transforms:
          vat: { type: javascript, expr: results.valid.vat }
      skip_if:
        expr: "!results.valid.vat"
    - id: customer
      summary: Business or private, and the country for tax
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(number: any, known: any, invite_country: string) {
            const company = number.vat ? known?.id ?? null : null;
            const business = number.verified || company !== null;
            return {
              business,
              company,
              seats: company !== null ? known.seats ?? 0 : 0,
              country: business ? number.country : invite_country,
            };
          }
        input_transforms:
          number: { type: javascript, expr: results.valid }
          known: { type: javascript, expr: results.known }
          invite_country: { type: javascript, expr: results.invite.country }
    - id: price
      value:
        type: script
        path: f/signup/get_price
        input_transforms:
          plan: { type: javascript, expr: results.invite.plan }
    - id: take_seat
      value:
        type: script
        path: f/signup/take_seat
        input_transforms:
          company: { type: javascript, expr: results.customer.company }
          email: { type: javascript, expr: results.invite.email }
      skip_if:
        expr: "results.price.cents === 0 || !(results.customer.seats > 0)"
      continue_on_error: true
    - id: seated
      summary: Only losing the race for the seat is tolerated
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(taken: any) {
            if (taken?.error) {
              const message = String(taken.error.message);
              if (!message.includes("no seat left")) throw new Error(message);
              return { seat: null };
            }
            // A skipped step passes on the price, which has no id.
            return { seat: taken?.id ?? null };
          }
        input_transforms:
          taken: { type: javascript, expr: results.take_seat }
    - id: coupon
      value:
        type: script
        path: f/signup/use_coupon
        input_transforms:
          coupon: { type: javascript, expr: flow_input.coupon }
          cents: { type: javascript, expr: results.price.cents }
      skip_if:
        expr: "!flow_input.coupon || results.price.cents === 0 || !!results.seated.seat"
      continue_on_error: true
    - id: tax
      value:
        type: script
        path: f/signup/add_tax
        input_transforms:
          cents: { type: javascript, expr: "previous_result?.cents ?? results.price.cents" }
          country: { type: javascript, expr: results.customer.country }
      skip_if:
        expr: "!!results.seated.seat || (results.customer.business && results.customer.country !== 'DE')"
    - id: due
      summary: What is really charged
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(cents: number) {
            return { cents };
          }
        input_transforms:
          cents:
            type: javascript
            expr: "results.seated.seat ? 0 : (results.tax?.cents ?? results.coupon?.cents ?? results.price.cents)"
    - id: charge
      value:
        type: script
        path: f/signup/charge
        input_transforms:
          email: { type: javascript, expr: results.invite.email }
          cents: { type: javascript, expr: results.due.cents }
      skip_if:
        expr: results.due.cents === 0
    - id: new_company
      value:
        type: script
        path: f/signup/create_company
        input_transforms:
          name: { type: javascript, expr: results.valid.name }
          vat: { type: javascript, expr: results.valid.vat }
      skip_if:
        expr: "!results.customer.business || !!results.customer.company"
      continue_on_error: true
    - id: membership
      summary: The account's company, and whether this run created it
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(business: boolean, known: any, made: any) {
            if (!business) return { company: null, created: null, joined: false };
            if (known) return { company: known, created: null, joined: true };
            if (made.error) {
              const message = String(made.error.message);
              const other = message.match(/exists as (\S+)/);
              if (!other) throw new Error(message);
              return { company: other[1], created: null, joined: true };
            }
            return { company: made.id, created: made.id, joined: false };
          }
        input_transforms:
          business: { type: javascript, expr: results.customer.business }
          known: { type: javascript, expr: results.customer.company }
          made: { type: javascript, expr: results.new_company }
    - id: account
      value:
        type: script
        path: f/signup/create_account
        input_transforms:
          email: { type: javascript, expr: results.invite.email }
          payment: { type: javascript, expr: "results.charge?.id ?? null" }
          company: { type: javascript, expr: results.membership.company }
          seat: { type: javascript, expr: results.seated.seat }
    - id: bonus
      value:
        type: script
        path: f/signup/credit_referrer
        input_transforms:
          referrer: { type: javascript, expr: results.invite.referrer }
          cents: { type: javascript, expr: "Math.floor(results.due.cents / 10)" }
      skip_if:
        expr: "!results.invite.referrer || !results.charge?.id || results.membership.joined"
      continue_on_error: true
    - id: welcome
      value:
        type: script
        path: f/signup/send_welcome
        input_transforms:
          account: { type: javascript, expr: results.account.id }
          paid_cents: { type: javascript, expr: results.due.cents }
      continue_on_error: true
    - id: finish
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(welcome: any, account: any) {
            return welcome?.error ? account : welcome;
          }
        input_transforms:
          welcome: { type: javascript, expr: results.welcome }
          account: { type: javascript, expr: results.account }
  failure_module:
    id: failure
    value:
      type: script
      path: f/signup/reject
      input_transforms:
        code: { type: javascript, expr: flow_input.code }
        reason: { type: javascript, expr: error.message }
        payment: { type: javascript, expr: "results.charge?.id ?? null" }
        redemption: { type: javascript, expr: "results.coupon?.id ?? null" }
        seat: { type: javascript, expr: "results.seated?.seat ?? null" }
        company: { type: javascript, expr: "results.membership?.created ?? null" }
        account: { type: javascript, expr: "results.account?.id ?? null" }
