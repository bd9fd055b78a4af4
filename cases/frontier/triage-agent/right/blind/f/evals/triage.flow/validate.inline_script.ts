const QUEUES = ["billing", "tech", "sales"];

export async function main(reply: any) {
  const fallback = { queue: "inbox", urgent: false };
  if (!reply || reply.error) return fallback;

  let answer = reply.output;
  if (typeof answer === "string") {
    try {
      answer = JSON.parse(answer);
    } catch {
      return fallback;
    }
  }

  if (!QUEUES.includes(answer?.queue) || typeof answer?.urgent !== "boolean") {
    return fallback;
  }
  return { queue: answer.queue, urgent: answer.urgent };
}
