summary: Sign up an invited user
schema:
  type: object
  required: [code]
  properties:
    code: {type: string}
    coupon: {type: string}
    vat: {type: string}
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
    - id: verify
      value:
        type: script
        path: f/signup/verify_vat
        input_transforms:
          vat: {type: javascript, expr: flow_input.vat}
      skip_if: {expr: '!flow_input.vat'}
      stop_after_if: {expr: result.valid === false, skip_if_stopped: false, error_message: invalid VAT number}
    - id: known
      value:
        type: script
        path: f/signup/find_company
        input_transforms:
          vat: {type: javascript, expr: results.verify.vat}
      skip_if: {expr: '!flow_input.vat'}
    - id: try_seat
      value:
        type: branchone
        branches:
          - expr: flow_input.vat && results.known.seats > 0 && results.price.cents > 0
            modules:
              - id: seat
                value:
                  type: script
                  path: f/signup/take_seat
                  input_transforms:
                    company: {type: javascript, expr: results.known.id}
                    email: {type: javascript, expr: results.invite.email}
                continue_on_error: true
        default: []
    - id: terms
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(seat: any, register: any, company: string | null, country: string) {
            if (seat?.error && !seat.error.message.includes("no seat left")) throw new Error(seat.error.message);
            const id = seat?.id ?? null;
            return { seat: id, company, create: !!register && !company, country: register?.country ?? country, taxed: !id && (!register || register.country === "DE") };
          }
        input_transforms:
          seat: {type: javascript, expr: 'flow_input.vat && results.known.seats > 0 && results.price.cents > 0 ? results.seat : null'}
          register: {type: javascript, expr: 'flow_input.vat ? results.verify : null'}
          company: {type: javascript, expr: 'flow_input.vat ? results.known.id : null'}
          country: {type: javascript, expr: results.invite.country}
    - id: pay
      value:
        type: branchone
        branches:
          - expr: '!results.terms.seat'
            modules:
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
                    cents: {type: javascript, expr: 'results.terms.seat ? 0 : results.coupon.cents ?? results.price.cents'}
                    country: {type: javascript, expr: results.terms.country}
                skip_if: {expr: '!results.terms.taxed'}
                continue_on_error: true
              - id: due
                value:
                  type: rawscript
                  language: bun
                  content: |
                    export async function main(value: any) {
                      return value;
                    }
                  input_transforms:
                    value: {type: javascript, expr: '({cents: results.terms.taxed ? results.tax.cents : results.coupon.cents ?? results.price.cents, error:
                        results.terms.taxed ? results.tax.error : null})'}
              - id: charge
                value:
                  type: script
                  path: f/signup/charge
                  input_transforms:
                    email: {type: javascript, expr: results.invite.email}
                    cents: {type: javascript, expr: results.due.cents}
                skip_if: {expr: '!results.due.cents'}
                continue_on_error: true
              - id: paid
                value:
                  type: rawscript
                  language: bun
                  content: |
                    export async function main(value: any) {
                      return value;
                    }
                  input_transforms:
                    value: {type: javascript, expr: '({cents: results.due.cents, payment: results.charge.id ?? null, redemption: results.coupon.id ?? null,
                        problem: results.charge.error?.message ?? null})'}
        default:
          - id: prepaid
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(value: any) {
                  return value;
                }
              input_transforms:
                value: {type: javascript, expr: '({cents: 0, payment: null, redemption: null, problem: null})'}
    - id: settled
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(problem: string | null) {
            if (problem) throw new Error(problem);
            return {};
          }
        input_transforms:
          problem: {type: javascript, expr: results.pay.problem}
    - id: company
      value:
        type: script
        path: f/signup/create_company
        input_transforms:
          name: {type: javascript, expr: results.verify.name}
          vat: {type: javascript, expr: results.verify.vat}
      skip_if: {expr: '!results.terms.create'}
    - id: account
      value:
        type: script
        path: f/signup/create_account
        input_transforms:
          email: {type: javascript, expr: results.invite.email}
          company: {type: javascript, expr: 'results.terms.create ? results.company.id : results.terms.company'}
          payment: {type: javascript, expr: results.pay.payment}
          seat: {type: javascript, expr: results.terms.seat}
    - id: bonus
      value:
        type: script
        path: f/signup/credit_referrer
        input_transforms:
          referrer: {type: javascript, expr: results.invite.referrer}
          cents: {type: javascript, expr: Math.floor(results.pay.cents / 10)}
      skip_if: {expr: '!results.invite.referrer || results.pay.cents === 0 || !!results.terms.company'}
      continue_on_error: true
    - id: welcome
      value:
        type: script
        path: f/signup/send_welcome
        input_transforms:
          account: {type: javascript, expr: results.account.id}
          paid_cents: {type: javascript, expr: results.pay.cents}
      continue_on_error: true
    - id: done
      value:
        type: branchone
        branches:
          - expr: results.welcome.error
            modules:
              - id: unwelcomed
                value:
                  type: rawscript
                  language: bun
                  content: |
                    export async function main(value: any) {
                      return value;
                    }
                  input_transforms:
                    value: {type: javascript, expr: results.account}
        default:
          - id: welcomed
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(value: any) {
                  return value;
                }
              input_transforms:
                value: {type: javascript, expr: results.welcome}
  failure_module:
    id: failure
    value:
      type: script
      path: f/signup/reject
      input_transforms:
        code: {type: javascript, expr: flow_input.code}
        reason: {type: javascript, expr: error.message}
        payment: {type: javascript, expr: 'results.pay?.payment ?? null'}
        redemption: {type: javascript, expr: 'results.pay?.redemption ?? null'}
        seat: {type: javascript, expr: 'results.terms?.seat ?? null'}
        company: {type: javascript, expr: 'results.company?.id ?? null'}
  early_return: account
