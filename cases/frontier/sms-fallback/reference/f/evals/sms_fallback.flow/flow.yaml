summary: Send a text by SMS, through the backup provider if need be
schema:
  type: object
  required: [message_id, to, text]
  properties:
    message_id: {type: string}
    to: {type: string}
    text: {type: string}
value:
  modules:
    - id: sending
      value:
        type: whileloopflow
        skip_failures: false
        modules:
          - id: plan
            value:
              type: rawscript
              language: bun
              content: |
                function fits(provider: string, text: string) {
                  if (provider === "backup") return Buffer.byteLength(text) <= 120;
                  if (/[^ -_a-~\näöüÄÖÜßé£€]/.test(text)) return text.length <= 70;
                  return text.replace(/[\^{}\\[\]~|€]/g, "..").length <= 160;
                }

                function cut(provider: string, rest: string) {
                  let part = "";
                  for (const character of rest) {
                    if (!fits(provider, part + character)) return part.slice(0, part.lastIndexOf(" ") + 1) || part;
                    part += character;
                  }
                  return part;
                }

                function* work({ message_id, to, text }: any): Generator<any, any, any> {
                  const parts = [];
                  let providers = ["primary", "backup"];
                  while (text) {
                    const key = `${message_id}-${parts.length + 1}`;
                    let id = null;
                    for (const provider of providers) {
                      const part = cut(provider, text);
                      let doubt = false;
                      for (let tries = 0; tries < 3; tries++) {
                        const reply = yield { call: provider, args: { to, text: part, key } };
                        id = reply.id;
                        if (id) break;
                        const status = Number(reply.error.message.slice(5, 8));
                        if (status === 400) return { result: { parts, complete: false } };
                        doubt ||= status >= 500 && status !== 503;
                        if (status !== 429 && status < 500) {
                          providers = providers.filter((other) => other !== provider);
                          break;
                        }
                      }
                      if (!id && doubt) {
                        const reply = yield { call: "ask", args: { provider, key } };
                        if (!("id" in reply)) return { failure: `${key} may have been delivered` };
                        id = reply.id;
                      }
                      if (!id) continue;
                      parts.push({ provider, id });
                      text = text.slice(part.length);
                      if (providers[1] === provider) providers = providers.toReversed();
                      break;
                    }
                    if (!id) return { failure: `no provider took ${key}` };
                  }
                  return { result: { parts, complete: true } };
                }

                // Replays the replies so far, to find the next call or the outcome.
                export async function main(input: any, replies: any[]) {
                  const steps = work(input);
                  let next = steps.next();
                  for (const reply of replies) next = steps.next(reply);
                  return { ...next.value, replies };
                }
              input_transforms:
                input: {type: javascript, expr: '({message_id: flow_input.message_id, to: flow_input.to, text: flow_input.text})'}
                replies: {type: javascript, expr: 'flow_input.iter.index === 0 ? [] : [...results.plan.replies, results.plan.call === ''primary'' ? results.primary
                    : results.plan.call === ''backup'' ? results.backup : results.ask]'}
            stop_after_if: {expr: '!result.call', skip_if_stopped: false}
          - id: act
            value:
              type: branchone
              branches:
                - expr: results.plan.call === 'primary'
                  modules:
                    - id: primary
                      value:
                        type: script
                        path: f/sms/send_primary
                        input_transforms:
                          to: {type: javascript, expr: results.plan.args.to}
                          text: {type: javascript, expr: results.plan.args.text}
                          key: {type: javascript, expr: results.plan.args.key}
                      continue_on_error: true
                - expr: results.plan.call === 'backup'
                  modules:
                    - id: backup
                      value:
                        type: script
                        path: f/sms/send_backup
                        input_transforms:
                          to: {type: javascript, expr: results.plan.args.to}
                          text: {type: javascript, expr: results.plan.args.text}
                          key: {type: javascript, expr: results.plan.args.key}
                      continue_on_error: true
                - expr: results.plan.call === 'ask'
                  modules:
                    - id: ask
                      value:
                        type: script
                        path: f/sms/find_delivery
                        input_transforms:
                          provider: {type: javascript, expr: results.plan.args.provider}
                          key: {type: javascript, expr: results.plan.args.key}
                      continue_on_error: true
              default: []
    - id: report
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(last: any) {
            if (last.failure) throw new Error(last.failure);
            return last.result;
          }
        input_transforms:
          last: {type: javascript, expr: results.sending.at(-1)}
