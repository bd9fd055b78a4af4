// Calls a script's entry point under bun or deno. The request comes on stdin. The value, or with exit code 1 the
// error, goes to result.json.
import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";

interface Param {
  Name: string;
  Date: boolean;
}

interface Call {
  file: string;
  entry: string;
  params: Param[] | null;
  args: Record<string, unknown>;
}

const ordinaryErrorKeys = new Set(["name", "message", "stack", "line", "column", "sourceURL", "originalLine", "originalColumn"]);

// Taken before the script runs, since it may change folder.
const resultFile = `${process.cwd()}/result.json`;
const call: Call = JSON.parse(readFileSync(0, "utf8"));

function argument(param: Param): unknown {
  const value = Object.hasOwn(call.args, param.Name) ? call.args[param.Name] : undefined;
  if (!param.Date) return value;
  return value ? new Date(value as string) : undefined;
}

function isStream(value: unknown): value is AsyncIterable<string> {
  return typeof (value as AsyncIterable<string> | null)?.[Symbol.asyncIterator] === "function";
}

async function invoke(entry: unknown): Promise<string> {
  if (typeof entry !== "function") throw new Error(`${call.entry} function is missing`);
  const value: unknown = await entry(...(call.params ?? []).map(argument));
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

// As on Windmill, an error while the script loads is a bare non-zero exit.
const script: Record<string, unknown> = await import(call.file);
try {
  writeFileSync(resultFile, await invoke(script[call.entry]));
  process.exit(0);
} catch (thrown) {
  console.error(thrown);
  writeFileSync(resultFile, describe(thrown));
  process.exit(1);
}
