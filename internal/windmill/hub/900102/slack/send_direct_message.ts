// A stand-in written for ai-evals: it calls no service, and answers from its arguments alone.
type Slack = { token: string };

export function main(slack: Slack, user: string, text: string): Record<string, unknown> {
  if (!slack?.token) throw new Error("slack must be a resource with a token");
  return { ok: true, user, text };
}
