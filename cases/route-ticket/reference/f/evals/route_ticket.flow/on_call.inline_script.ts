export async function main(subject: string): Promise<{ queue: string; subject: string }> {
  return { queue: "on-call", subject };
}
