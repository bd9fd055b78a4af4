// The line to the Go host: one JSON value a line on stdin and stdout. It blocks, because production code expects
// answers such as lint results without a promise.
import { readSync, writeSync } from "node:fs";

/** What a Windmill server would refuse. Production code shows it to the model. */
export class Refusal extends Error {
  readonly body: string = this.message;
}

const newline = 10;
let unread = Buffer.alloc(0);

function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Bun.sleepSync(1);
    }
  }
}

export function receive<T>(): T {
  const chunks = [unread];
  while (!chunks.at(-1)?.includes(newline)) {
    const chunk = Buffer.allocUnsafe(1 << 16);
    const length = whenReady(() => readSync(0, chunk));
    if (length === 0) process.exit(0);
    chunks.push(chunk.subarray(0, length));
  }
  const data = Buffer.concat(chunks);
  const end = data.indexOf(newline);
  unread = data.subarray(end + 1);
  return JSON.parse(data.toString("utf8", 0, end));
}

// Half a surrogate pair, as left where production cuts a text, has no UTF-8 form.
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}

export function send(message: object): void {
  const line = Buffer.from(`${JSON.stringify(message, wellFormed)}\n`);
  for (let sent = 0; sent < line.length; ) sent += whenReady(() => writeSync(1, line, sent));
}

export function ask<T = void>(question: string, params: object = {}): T {
  send({ question, params });
  const { value, refusal } = receive<{ value: T; refusal?: string }>();
  if (refusal !== undefined) throw new Refusal(refusal);
  return value;
}

/** Ends the attempt as our error. It does not throw, since production would catch that and tell the model. */
export function lacks(what: string): never {
  send({ lacks: what });
  process.exit(1);
}
