// A stand-in written for ai-evals: it calls no service, and answers from its arguments alone.
type Gmail = { token: string };

export function main(gmail: Gmail, to: string, subject: string, body: string): Record<string, unknown> {
  if (!gmail?.token) throw new Error("gmail must be a resource with a token");
  return { status: "draft", to, subject, body };
}
