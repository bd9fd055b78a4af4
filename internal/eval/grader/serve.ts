// Answers each question on descriptor 3 with a line on descriptor 4. The grader runs in a new worker, which has globals,
// modules and timers of its own, and in a folder of its own.
import { mkdirSync, mkdtempSync, readdirSync, readSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Outcome, Question } from "./worker.ts";

const home = realpathSync(process.env.HOME ?? "");
const workerURL = URL.createObjectURL(new File([process.env.GRADER_WORKER ?? ""], "worker.ts", { type: "application/typescript" }));
const memoryMax = 256 << 20;
const buffer = Buffer.alloc(1 << 16);

function nextQuestion(): Question {
  const chunks: Buffer[] = [];
  while (chunks.at(-1)?.at(-1) !== "\n".charCodeAt(0)) {
    const length = readSync(3, buffer);
    if (length === 0) process.exit(0);
    chunks.push(Buffer.from(buffer.subarray(0, length)));
  }
  return JSON.parse(Buffer.concat(chunks).toString());
}

function grade(question: Question, folder: string): Promise<Outcome> {
  const { promise, resolve } = Promise.withResolvers<Outcome>();
  const worker = new Worker(workerURL, { env: { ...process.env, HOME: folder, TMPDIR: folder } });
  let outcome: Outcome | undefined;
  const end = (first: Outcome): void => {
    outcome ??= first;
    worker.terminate();
  };
  worker.addEventListener("message", (event) => end(event.data));
  worker.addEventListener("error", (event) => end({ error: `crashed: ${event.message}` }));
  worker.addEventListener("close", () => resolve(outcome ?? { error: "exited, and gave no result" }));
  worker.postMessage({ ...question, main: question.main && join(folder, question.main) });
  return promise;
}

for (;;) {
  const question = nextQuestion();
  const before = readdirSync(home).join();
  const folder = mkdtempSync(join(home, "grader-"));
  let source = question.code;
  for (const [name, encoded] of Object.entries(question.files ?? {})) {
    const content = Buffer.from(encoded ?? "", "base64");
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
    source += content;
  }
  process.chdir(join(folder, dirname(question.main)));
  const outcome = await grade(question, folder);
  process.chdir(home);
  rmSync(folder, { recursive: true, force: true });
  // A program that a grader starts would outlive its worker.
  const spent = /child_process|\bspawn\b|\$`/.test(source) || readdirSync(home).join() !== before || process.memoryUsage.rss() > memoryMax;
  writeFileSync(4, `${JSON.stringify({ ...outcome, error: outcome.error?.replaceAll(`${folder}/`, ""), spent })}\n`);
}
