// Calls a script's entry point under bun or deno. The lines that import the script and call run are appended to this
// file. The value, or with exit code 1 the error, goes to result.json.
//
// It imports nothing, because loading node:fs would add more than half to the cost of starting bun.

declare const Deno: { writeTextFileSync(path: string, text: string): void; exit(code: number): never };

interface Param {
  Name: string;
  Date: boolean;
}

interface Call {
  entry: string;
  params: Param[] | null;
  args: Record<string, unknown>;
}

const ordinaryErrorKeys = new Set(["name", "message", "stack", "line", "column", "sourceURL", "originalLine", "originalColumn"]);

// The script may change folder.
const resultFile = `${import.meta.dirname}/result.json`;

/** Never yields, so nothing that the script left pending gets to run. */
function finish(text: string, code: number): never {
  if (typeof Bun === "undefined") {
    Deno.writeTextFileSync(resultFile, text);
    Deno.exit(code);
  }
  const file = Bun.file(resultFile);
  // A writer does not truncate, and may leave part of a long text for later.
  if (file.size === 0 && text.length < 1 << 14) {
    const writer = file.writer();
    writer.write(text);
    writer.end();
  } else {
    process.getBuiltinModule("node:fs").writeFileSync(resultFile, text);
  }
  process.exit(code);
}

function argument(call: Call, param: Param): unknown {
  const value = Object.hasOwn(call.args, param.Name) ? call.args[param.Name] : undefined;
  if (!param.Date) return value;
  return value ? new Date(value as string) : undefined;
}

function isStream(value: unknown): value is AsyncIterable<string> {
  return typeof (value as AsyncIterable<string> | null)?.[Symbol.asyncIterator] === "function";
}

async function invoke(entry: unknown, call: Call): Promise<string> {
  if (typeof entry !== "function") throw new Error(`${call.entry} function is missing`);
  const value: unknown = await entry(...(call.params ?? []).map((param) => argument(call, param)));
  if (!isStream(value)) return JSON.stringify(value, (_key, item: unknown) => item ?? null) ?? "null";
  for await (const chunk of value) console.log(`WM_STREAM: ${chunk.replaceAll("\n", "\\n")}`);
  return "null";
}

function describe(thrown: unknown): string {
  const error: Record<string, unknown> = Object(thrown);
  const detail = { name: error.name, message: error.message, stack: error.stack };
  const others = Object.getOwnPropertyNames(error).filter((key) => !ordinaryErrorKeys.has(key));
  if (others.length === 0) return JSON.stringify(detail);
  return JSON.stringify({ ...detail, extra: Object.fromEntries(others.map((key) => [key, error[key]])) });
}

Object.assign(BigInt.prototype, {
  toJSON(this: bigint): string {
    return this.toString();
  },
});

export async function run(script: Record<string, unknown>, call: Call): Promise<never> {
  try {
    finish(await invoke(script[call.entry], call), 0);
  } catch (thrown) {
    console.error(thrown);
    finish(describe(thrown), 1);
  }
}
