// Loads production modules. A name that one of them imports is our stand-in if there is one, else the real export,
// whose module runs on first use, else a trap.
import { lacks } from "./host.ts";

type Exports = Record<string | symbol, unknown>;

export const chatFolder = "$lib/components/copilot/chat";

let sources: Record<string, string> = {};
let standIns: Record<string, object> = {};
const loaded = new Map<string, Exports>();
// While a module's top level runs, it may pass around icons, stores and clients that the chat never uses.
let loading = 0;

export function install(production: Record<string, string>, ours: Record<string, object>): void {
  sources = production;
  standIns = ours;
}

// Unlike a class or an arrow function, it can be called both with and without new.
function Trapped(): void {}

function trap(name: string): unknown {
  const touch = (next: string): unknown => (loading > 0 ? trap(next) : lacks(next));
  return new Proxy(Trapped, {
    // Turning it into text is never harmless: it could end up in a prompt.
    get: (target, key): unknown => {
      if (key === "prototype") return target.prototype;
      return typeof key === "symbol" || key === "toJSON" ? lacks(name) : touch(`${name}.${key}`);
    },
    apply: () => touch(`${name}()`),
    construct: () => touch(`new ${name}`) as object,
  });
}

// What the providers' clients throw is about a server's stream, so their frames do not get this name.
const ownCode = "production:";
const clients = ["openai", "@anthropic-ai/sdk"];

/** Whether production's own code threw the error, as opposed to a stand-in of ours or a provider's client. */
export function isProductions(error: unknown): boolean {
  const frames = error instanceof Error ? (error.stack ?? "").split("\n") : [];
  // The engine's own functions, such as JSON.parse, have no line and column.
  return frames.find((frame) => /^\s+at .*:\d+:\d+\)?$/.test(frame) && !frame.includes("native:"))?.includes(ownCode) ?? false;
}

function run(id: string): Exports | undefined {
  const source = sources[id];
  if (source === undefined || loaded.has(id)) return loaded.get(id);
  // The getters of its exports are in place before its imports run, which a cycle of imports relies on.
  let exports: Exports = {};
  loaded.set(id, exports);
  const module = {
    get exports(): Exports {
      return exports;
    },
    set exports(value: Exports) {
      exports = value;
      loaded.set(id, value);
    },
  };
  loading++;
  try {
    const named = `${source}\n//# sourceURL=${clients.includes(id) ? "client:" : ownCode}${encodeURI(id)}`;
    new Function("require", "module", "exports", named)(load, module, exports);
  } catch (error) {
    lacks(`what ${id} needs in order to load (${error})`);
  }
  loading--;
  return exports;
}

export function has(id: string, name: string): boolean {
  return name in (run(id) ?? {});
}

export function load<T = Exports>(id: string): T {
  const ours = (standIns[id] ?? {}) as Exports;
  const isReal = id in sources && !(id in standIns);
  const read = (key: string | symbol): unknown => {
    if (key === "__esModule") return true;
    if (key === "then" || typeof key === "symbol") return undefined;
    if (Object.hasOwn(ours, key)) return ours[key];
    if (has(id, key)) return run(id)?.[key];
    return loading > 0 ? trap(`${key} of ${id}`) : lacks(`${key} of ${id}`);
  };
  const module: object = new Proxy(
    {},
    {
      get: (_, key) => read(key),
      // `export *` copies the keys. `import *` and `import()` do too, and keep the prototype for all other names. In a
      // module that is wholly real, those are undefined, as in a browser.
      ownKeys: () => Object.keys(isReal ? (run(id) ?? {}) : ours),
      getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }),
      getPrototypeOf: () => (isReal ? null : new Proxy({}, { get: (_, key) => read(key) })),
    },
  );
  return module as T;
}

/** Makes it our error to read a member that the stand-in does not have. One that is undefined on purpose must say so. */
export function complete<T extends object>(name: string, standIn: T): T {
  return new Proxy(standIn, {
    get: (target, key) => (key in target || key === "then" || typeof key === "symbol" ? Reflect.get(target, key) : lacks(`${name}.${key}`)),
  });
}
