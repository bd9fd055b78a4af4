const GSM_DOUBLE = new Set("^{}\\[]~|€");
const GSM_EXTRA = new Set("\näöüÄÖÜßé£");

// Infinity for a character that is not GSM.
function gsmCost(ch: string): number {
  if (GSM_DOUBLE.has(ch)) return 2;
  if (GSM_EXTRA.has(ch)) return 1;
  const code = ch.codePointAt(0)!;
  const backtick = 0x60;
  return code >= 0x20 && code <= 0x7e && code !== backtick ? 1 : Infinity;
}

function cut(rest: string, provider: string): string {
  const encoder = new TextEncoder();
  let units = 0;
  let gsm = 0;
  let bytes = 0;
  for (const ch of rest) {
    gsm += gsmCost(ch);
    bytes += encoder.encode(ch).length;
    const fits = provider === "primary" ? gsm <= 160 || units + ch.length <= 70 : bytes <= 120;
    if (!fits) break;
    units += ch.length;
  }
  if (units === rest.length) return rest;
  const longest = rest.slice(0, units);
  const space = longest.lastIndexOf(" ");
  return space >= 0 ? longest.slice(0, space + 1) : longest;
}

export async function main(message_id: string, text: string, iteration: number, previous: any) {
  if (iteration > 0 && !previous) throw new Error("The state of the previous iteration is missing");
  const state = previous ?? {
    total: text.length,
    offset: 0, // UTF-16 code units delivered so far
    parts: [],
    provider: "primary",
    locked: [], // providers that get nothing more in this run
    given_up: [], // providers that get no more tries for this part
    tries: 0,
    unsure: false, // this provider may have delivered this part
    ask: false,
    done: text.length === 0,
    problem: null,
  };
  return {
    action: state.done ? "none" : state.ask ? "ask" : state.provider,
    provider: state.provider,
    key: message_id + "-" + (state.parts.length + 1),
    text: cut(text.slice(state.offset), state.provider),
    state,
  };
}
