// What production code gets in place of the browser, Svelte's stores and a Windmill server.
import querystring from "node:querystring";
import { ask, lacks, Refusal } from "./host.ts";
import { chatFolder, complete, load } from "./modules.ts";
import type { Runnable, Schema, Setting } from "./types.ts";

export interface Column {
  schema: string;
  table: string;
  column: string;
  type: string;
  required: boolean;
  default: string | null;
}

/** Nests columns by schema, table and name. */
export function nest<T>(columns: Column[], shape: (column: Column) => T): Record<string, Record<string, Record<string, T>>> {
  const by = <V>(items: Column[], key: "schema" | "table", inner: (group: Column[]) => V): Record<string, V> =>
    Object.fromEntries([...Map.groupBy(items, (item) => item[key])].map(([name, group]) => [name, inner(group)]));
  const table = (group: Column[]): Record<string, T> => Object.fromEntries(group.map((column) => [column.column, shape(column)]));
  return { public: {}, ...by(columns, "schema", (group) => by(group, "table", table)) };
}

/** The host cannot read the inputs of code in this language. */
export class NoParser extends Error {}

// A model's arguments reach some of these unchecked. A real request would make text of them too.
type Request = Record<string, unknown>;
type Service = Record<string, (request: Request) => unknown>;

const jobs: object[] = [];

/** Runs a job to its end, and returns the id by which production polls for it. */
export function startJob(question: string, params: object): string {
  return String(jobs.push({ type: "CompletedJob", ...ask<object>(question, params) }));
}

export function runnableAt(kind: "script" | "flow" | "hub", path: unknown): Runnable {
  return ask("runnable", { kind, path: String(path) });
}

/** Names a kind of trigger as the generated client does, as in HttpTrigger. */
export function triggerNoun(kind: string): string {
  return `${kind.charAt(0).toUpperCase()}${kind.slice(1)}Trigger`;
}

function services(triggerKinds: string[]): object {
  const all: Record<string, Service> = {
    ScriptService: {
      listScripts: () => ask("list", { kind: "script" }),
      getScriptByPath: ({ path }) => runnableAt("script", path),
      getScriptByHash: ({ hash }) => Promise.reject(new Refusal(`no script has the hash ${hash}`)),
      queryHubScripts: ({ text }) => ask("searchHub", { text: String(text) }),
      getHubScriptByPath: ({ path }) => runnableAt("hub", path),
      getHubScriptContentByPath: ({ path }) => runnableAt("hub", path).content,
    },
    FlowService: {
      listFlows: () => ask("list", { kind: "flow" }),
      getFlowByPath: ({ path }) => runnableAt("flow", path),
    },
    JobService: {
      runScriptPreview: ({ requestBody }) => startJob("runCode", requestBody as object),
      runFlowByPath: ({ path, requestBody }) => startJob("runFlow", { path: String(path), args: requestBody }),
      getJob: ({ id }) => jobs[Number(id) - 1],
    },
    ResourceService: {
      queryResourceTypes: ({ text, limit }) => ask<object[]>("searchResourceTypes", { text: String(text) }).slice(0, Number(limit)),
      getResource: ({ path }) => ask("resource", { path: String(path) }),
    },
    ScheduleService: {
      // Creating it checks the same.
      previewSchedule: () => [],
      createSchedule: ({ requestBody }) => ask("create", { kind: "schedule", item: requestBody }),
    },
    SettingService: { getGlobal: ({ key }) => (key === "email_domain" ? "windmill.invalid" : lacks(`the instance setting ${key}`)) },
  };
  for (const kind of triggerKinds) {
    all[`${triggerNoun(kind)}Service`] = {
      [`create${triggerNoun(kind)}`]: ({ requestBody }): string => ask("create", { kind: `${kind}_trigger`, item: requestBody }),
    };
  }
  const promising = (service: Service): Service =>
    Object.fromEntries(Object.entries(service).map(([name, call]) => [name, async (request: Request): Promise<unknown> => call(request)]));
  return Object.fromEntries(Object.entries(all).map(([name, service]) => [name, complete(name, promising(service))]));
}

class Store<T> {
  constructor(public value: T) {}

  update(change: (value: T) => T): void {
    this.value = change(this.value);
  }
}

async function getDbSchemas(_type: string, path: unknown): Promise<object | undefined> {
  const columns = ask<Column[] | null>("databaseColumns", { path: String(path) });
  if (!columns) return undefined;
  const database = { lang: "postgresql", schema: nest(columns, (column) => column), publicOnly: true };
  const stringified = load<{ stringifySchema(database: object): string }>("$lib/components/copilot/lib").stringifySchema(database);
  return { ...database, stringified };
}

async function inferArgs(language: string, content: string, schema: Schema, entry = "main"): Promise<void> {
  const found = ask<Schema | null>("inputs", { language, content, entry });
  if (!found) throw new NoParser(language);
  Object.assign(schema, found);
}

export function standIns(setting: Setting): Record<string, object> {
  const server = services(setting.triggerKinds);
  const { datatable, schema } = setting.data;
  return {
    "$lib/gen": server,
    "$lib/gen/services.gen": server,
    "svelte/store": { get: (store: Store<unknown>): unknown => store.value },
    "$lib/stores": { workspaceStore: new Store("evals"), dbSchemas: new Store({}) },
    "$lib/aiStore": { getCurrentModel: (): object => setting.model, copilotInfo: new Store({ maxTokensPerModel: {} }) },
    "$lib/cloud": { isCloudHosted: (): boolean => false },
    "$lib/infer": { inferArgs },
    "$lib/utils/featureUsage": { logFeatureUsage(): void {} },
    "$lib/ata": { setupTypeAcquisition: (): (() => Promise<void>) => async (): Promise<void> => {} },
    "$lib/components/apps/components/display/dbtable/metadata": { getDbSchemas },
    [`${chatFolder}/AIChatManager.svelte`]: {
      aiChatManager: complete("aiChatManager", { datatableCreationPolicy: { enabled: datatable !== undefined, datatable, schema } }),
    },
  };
}

// The search for npm packages finds those on offer.
async function fetchOffline(address: unknown): Promise<Response> {
  const query = /\/-\/v1\/search\?text=(.*)&size=(\d+)$/s.exec(String(address));
  if (query) {
    const found = ask<object[]>("searchPackages", { text: querystring.unescape(query[1] ?? "") }).slice(0, Number(query[2]));
    return Response.json({ objects: found.map((item) => ({ package: item, searchScore: Number.MAX_SAFE_INTEGER })) });
  }
  const readme = /^https:\/\/[^/]+\/(.+)\/readme\.md$/.exec(String(address));
  return readme ? new Response(ask<string>("readme", { name: readme[1] })) : lacks(`the address ${address}`);
}

/** A name that only a browser has is our lack. Production catches the error, and logs it. */
export function watchForBrowser(...errors: unknown[]): void {
  for (const error of errors) if (error instanceof ReferenceError) lacks(`a global (${error.message})`);
}

export function replaceGlobals(): void {
  Object.assign(console, { log() {}, info() {}, debug() {}, warn: watchForBrowser, error: watchForBrowser });
  // The providers' clients are bundled to use this name.
  Object.assign(globalThis, { realSetTimeout: setTimeout });
  // A job has ended before production first polls for it.
  Object.assign(globalThis, { fetch: fetchOffline, setTimeout: (action: () => void): unknown => setImmediate(action) });
}
