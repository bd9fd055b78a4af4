// Calls one grader once, and posts its result.
import { createRequire } from "node:module";

export type Question = {
  code: string;
  main: string;
  function: string;
  files: Record<string, string | null> | null;
  output: string;
  context: unknown;
};
export type Outcome = { result?: unknown; error?: string; called?: boolean };
type Grader = (output: string, context: unknown, require: unknown) => unknown;

declare const self: Worker;
const AsyncFunction = (async (): Promise<void> => {}).constructor as new (...parts: string[]) => Grader;

// Inline code is an expression, or statements that end in one, or else a function's body. The parser tells which.
function inline(code: string): Grader {
  const bare = code.replace(/[;\s]+$/, "");
  const starts = bare.includes("\n") ? [] : [...bare.matchAll(/;/g)].map((found) => found.index + 1);
  for (const start of [0, ...starts.reverse()]) {
    try {
      return new AsyncFunction("output", "context", "require", `${bare.slice(0, start)} return (${bare.slice(start)}\n)`);
    } catch {}
  }
  return new AsyncFunction("output", "context", "require", code);
}

async function load(main: string, name: string): Promise<Grader> {
  const module = await import(main);
  const found = [module, module.default].map((exports) => exports?.[name || "default"]).find((value) => typeof value === "function");
  if (!found) throw new Error(name ? `it exports no function ${name}` : "it exports no function, by module.exports or export default");
  return found;
}

self.onmessage = async ({ data: question }: MessageEvent<Question>): Promise<void> => {
  let grader: Grader | undefined;
  try {
    grader = question.main ? await load(question.main, question.function) : inline(question.code);
    const result = await grader(question.output, question.context, createRequire(`${process.cwd()}/`));
    // JSON has no word for undefined, NaN or a function.
    const isPlain = ["boolean", "string", "object"].includes(typeof result) || Number.isFinite(result);
    self.postMessage({ result: isPlain ? JSON.parse(JSON.stringify(result)) : String(result) });
  } catch (error) {
    const place = /\/grader-[^\s:)]+:\d+/.exec(error instanceof Error ? (error.stack ?? "") : "")?.[0].replace(/^\/[^/]+\//, "");
    const hint = /Cannot find (package|module)/.test(String(error)) ? "; list a package under packages.npm in the settings" : "";
    self.postMessage({ error: `crashed: ${place ? `${place}: ` : ""}${error}${hint}`, called: grader !== undefined && !hint });
  }
};
