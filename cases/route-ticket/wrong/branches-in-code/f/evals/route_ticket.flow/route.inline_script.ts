export async function main(subject: string, priority: number): Promise<{ queue: string; subject: string }> {
  return { queue: priority >= 4 ? "on-call" : "support", subject };
}
