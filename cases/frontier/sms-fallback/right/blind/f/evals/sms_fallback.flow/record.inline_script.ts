export async function main(plan: any, answer: any) {
  const s = plan.state;
  if (plan.action === "none") return s;

  const stop = (problem: string | null) => ({ ...s, done: true, problem });

  // Start afresh with the current provider if it is still usable, else with the other.
  const pickProvider = () => {
    const other = s.provider === "primary" ? "backup" : "primary";
    const provider = [s.provider, other].find((p) => !s.locked.includes(p) && !s.given_up.includes(p));
    if (!provider) return stop("No provider delivered part " + (s.parts.length + 1));
    return { ...s, provider, tries: 0, unsure: false, ask: false };
  };

  const giveUp = () => {
    s.given_up.push(s.provider);
    return pickProvider();
  };

  if (answer?.id != null) {
    s.parts.push({ provider: s.provider, id: answer.id });
    s.offset += plan.text.length;
    s.given_up = [];
    return s.offset >= s.total ? stop(null) : pickProvider();
  }

  // The provider says that it did not deliver the part.
  if (plan.action === "ask") return giveUp();

  const message = String(answer?.error?.message ?? "");
  const match = message.match(/HTTP (\d{3})/);
  if (!match) return stop("Unknown outcome of " + plan.key + " at " + s.provider + ": " + message);

  const status = Number(match[1]);
  if (status === 400) return stop(null);

  s.tries += 1;
  const serverError = status >= 500 && status <= 599;
  if (serverError && status !== 503) s.unsure = true;

  if (serverError || status === 429) {
    if (s.tries < 3) return s;
  } else {
    s.locked.push(s.provider);
  }
  return s.unsure ? { ...s, ask: true } : giveUp();
}
