import * as wmill from "windmill-client";

export async function main(id: string): Promise<{ state: string; reason?: string }> {
  const job = await wmill.getResultMaybe(id);
  if (!job.completed) return { state: "releasing" };
  if (job.success) return { state: "released" };

  // The flow raises its reason as a RuntimeError. Anything else, such as a
  // connection error, is too technical to show and stays in the run's logs.
  const failure = job.result?.error;
  const given = failure?.name === "RuntimeError" && typeof failure.message === "string" ? failure.message.trim() : "";
  return { state: "failed", reason: given || "the release could not be completed" };
}
