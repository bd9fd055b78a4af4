// A stand-in written for ai-evals: it calls no service, and answers from its arguments alone.
type Slack = { token: string };

export function main(slack: Slack, channel: string, text: string): Record<string, unknown> {
  if (!slack?.token) throw new Error("slack must be a resource with a token");
  return { ok: true, channel, text };
}
