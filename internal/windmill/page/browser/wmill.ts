import type { Clock } from "./clock.ts";
import type { Page } from "./window.ts";

// Answer is how a job ends. A failure's result is {error: {name, message, stack}}.
export interface Answer {
  result: unknown;
  failed?: boolean;
  // In seconds, if the case makes it slow.
  delay?: number;
  never?: boolean;
}

interface Job {
  answer: Answer;
  done: boolean;
  ended: Promise<void>;
}

const latencyMs = 50;

// wmill is the module through which a page reaches its backend.
export function wmill(window: Page, clock: Clock, run: (runnable: string, args: unknown) => Answer): object {
  const jobs = new Map<string, Job>();
  const own = (value: unknown): unknown => window.JSON.parse(JSON.stringify(value ?? null));
  const later = (ms: number, slow = false): Promise<void> => new Promise((go) => clock.set(go, ms, slow ? undefined : "awaited"));

  function start(runnable: string, args: unknown): string {
    // Arguments are posted to another window, which refuses such things as a function or an event.
    const answer = run(runnable, { ...(structuredClone(args) as object) });
    const ends = answer.never ? new Promise<void>(() => {}) : later((answer.delay ?? 0) * 1000 || latencyMs, Boolean(answer.delay));
    const job: Job = { answer, done: false, ended: ends.then(() => void Object.assign(job, { done: true })) };
    const id = `00000000-0000-4000-9000-${String(jobs.size + 1).padStart(12, "0")}`;
    jobs.set(id, job);
    return id;
  }

  function find(id: string): Job {
    const job = jobs.get(id);
    if (!job) throw new window.Error("Unknown job");
    return job;
  }

  // A failed job's stream ends as any other does, with the error for its result.
  async function streamJob(id: string): Promise<unknown> {
    const { answer, ended } = find(id);
    await ended;
    return own(answer.result);
  }

  async function waitJob(id: string): Promise<unknown> {
    const { answer, ended } = find(id);
    await ended;
    const error = (answer.result as { error?: { stack?: string; message?: string } } | null)?.error;
    // Windmill gives the page the stack where there is one.
    if (answer.failed && error) throw new window.Error(error.stack ?? error.message);
    return own(answer.result);
  }

  async function getJob(id: string): Promise<unknown> {
    await later(latencyMs);
    const { answer, done } = find(id);
    return own(done ? { id, type: "CompletedJob", success: !answer.failed, result: answer.result } : { id, type: "QueuedJob", running: true });
  }

  const runnables = (then: (id: string) => unknown): object =>
    new Proxy({}, { get: (_, name) => async (args: unknown) => then(start(String(name), args)) });
  return { backend: runnables(waitJob), backendAsync: runnables((id) => id), waitJob, getJob, streamJob };
}
