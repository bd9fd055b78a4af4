// A stand-in written for ai-evals: it calls no service, and answers from its arguments alone.
type Discord = { token: string };

export function main(discord: Discord, channel_id: string, content: string): Record<string, unknown> {
  if (!discord?.token) throw new Error("discord must be a resource with a token");
  return { channel_id, content };
}
