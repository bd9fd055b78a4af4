// A stand-in written for ai-evals: it calls no service, and answers from its arguments alone.
type Github = { token: string };

export function main(github: Github, owner: string, repo: string, title: string, body: string): Record<string, unknown> {
  if (!github?.token) throw new Error("github must be a resource with a token");
  return { number: 1, state: "open", repository: `${owner}/${repo}`, title, body };
}
