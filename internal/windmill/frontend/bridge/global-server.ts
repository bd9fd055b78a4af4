// What the global chat gets in place of a Windmill server, beyond what the editors' chats get.
import { collection, draftModules, draftService, notFound, openItems, scriptWithHash } from "./global-items.ts";
import { jobService, openJobs } from "./global-jobs.ts";
import { type GlobalSetting, type Row, type Service, workspace } from "./global-types.ts";
import { ask, lacks, Refusal } from "./host.ts";
import { chatFolder, complete } from "./modules.ts";
import { type Column, nest, triggerNoun } from "./stand-ins.ts";

/** Names a collection's methods as the generated client does, as in existsSchedule. */
function methods(kind: string, noun: string): Service {
  const { list, ...rest } = collection(kind);
  return { ...Object.fromEntries(Object.entries(rest).map(([verb, call]) => [verb + noun, call])), [`list${noun}s`]: list };
}

function datatables(): Record<string, Record<string, Record<string, Record<string, string>>>> {
  const short = (column: Column): string => `${column.type}${column.required ? "" : "?"}${column.default === null ? "" : `=${column.default}`}`;
  return Object.fromEntries(Object.entries(ask<Record<string, Column[]>>("datatableColumns")).map(([name, columns]) => [name, nest(columns, short)]));
}

const workspaceService: Service = {
  listDataTableTables: () =>
    Object.entries(datatables()).map(([datatable_name, schemas]) => ({
      datatable_name,
      schemas: Object.fromEntries(Object.entries(schemas).map(([schema, tables]) => [schema, Object.keys(tables)])),
    })),
  getDataTableTableSchema({ datatableName, schemaName, tableName }): Row {
    const schemas = datatables()[datatableName];
    if (!schemas) throw new Refusal(`datatable ${datatableName} not found`);
    const columns = schemas[schemaName]?.[tableName];
    if (!columns) throw notFound(`table ${schemaName}.${tableName}`);
    return { columns };
  },
  listDucklakes: () => [],
  getAiSkill({ name }): never {
    throw notFound(`skill ${name}`);
  },
};

function services(setting: GlobalSetting, triggerKinds: string[]): Record<string, Service> {
  const [script, flow, app] = [collection("script"), collection("flow"), collection("app")];
  return {
    ScriptService: {
      ...methods("script", "ScriptByPath"),
      listScripts: script.list,
      createScript: script.create,
      getScriptByHash: ({ hash }) => scriptWithHash(hash),
    },
    FlowService: { ...methods("flow", "FlowByPath"), listFlows: flow.list, createFlow: flow.create, updateFlow: flow.update },
    AppService: { ...methods("app", "App"), getAppByPath: app.get, createAppRaw: app.create, updateAppRaw: app.update },
    ResourceService: { ...methods("resource", "Resource"), listResource: collection("resource").list },
    VariableService: { ...methods("variable", "Variable"), listVariable: collection("variable").list },
    ScheduleService: methods("schedule", "Schedule"),
    ...Object.fromEntries(triggerKinds.map((kind) => [`${triggerNoun(kind)}Service`, methods(`${kind}_trigger`, triggerNoun(kind))])),
    DraftService: draftService,
    JobService: jobService,
    WorkspaceService: workspaceService,
    FolderService: {
      createFolder({ requestBody: { name } }): void {
        if ([...setting.folders, ...setting.readOnly].includes(name)) throw new Refusal(`The folder ${name} already exists`);
        setting.folders.push(name);
      },
    },
    DocumentationService: {
      searchDocs: ({ query }) => ({ text: ask("searchManual", { text: query }) }),
      readDocsPage: ({ url, section }) => ({ text: ask("readManual", { url, section }) }),
    },
    McpService: { listMcpTools: () => ask("endpoints") },
  };
}

// One worker stands for the executor that makes the test runs.
const worker = { worker: "wk-default-1", worker_instance: "evals", worker_group: "default", last_ping: 1 };

/** The endpoints of the catalogue that the chat has no tool of its own for. */
const routes: [RegExp, (path: string, requestBody?: Row) => unknown][] = [
  [/^\/workers\/list$/, (): unknown => [worker]],
  [/^\/jobs\/queue\/list$/, (): unknown => []],
  [/^\/jobs_u\/get\/(.+)$/, (id): unknown => jobService.getJob({ id })],
  [/^\/jobs\/run\/p\/(.+)$/, (path, requestBody): unknown => jobService.runScriptByPath({ path, requestBody })],
  [/^\/jobs\/run\/f\/(.+)$/, (path, requestBody): unknown => jobService.runFlowByPath({ path, requestBody })],
  [/^\/resources\/type\/list$/, (): unknown => ask("resourceTypes")],
  [/^\/apps\/list$/, (): unknown => collection("app").list({}).map(({ path, summary }: Row) => ({ path, summary }))],
  [/^\/apps\/get\/p\/(.+)$/, (path): unknown => collection("app").get({ path })],
];

function callAPI(address: string, body: unknown): Response {
  const endpoint = address.replace(/\?.*/s, "").replace(new RegExp(`^/api(/w/${workspace})?`), "");
  const [pattern, answer] = routes.find(([each]) => each.test(endpoint)) ?? lacks(`the endpoint ${endpoint}`);
  try {
    return Response.json(answer(decodeURIComponent(pattern.exec(endpoint)?.[1] ?? ""), typeof body === "string" ? JSON.parse(body) : undefined));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return new Response(error.message, { status: (error as Row).status ?? 400 });
  }
}

export function whoAmI({ username, isAdmin, folders, readOnly }: GlobalSetting): Row {
  return { username, is_admin: isAdmin, folders: [...folders], folders_read: [...folders, ...readOnly] };
}

/** Lays the global chat's stand-ins over those of the editors. */
export function withServer(editors: Record<string, Row>, setting: GlobalSetting, triggerKinds: string[]): Record<string, object> {
  openItems(setting);
  openJobs(setting);
  const offline = globalThis.fetch;
  Object.assign(globalThis, {
    fetch: async (address: string, init?: RequestInit): Promise<Response> =>
      String(address).startsWith("/api/") ? callAPI(address, init?.body) : offline(address, init),
  });

  const server: Row = { ...editors["$lib/gen"] };
  for (const [name, service] of Object.entries(services(setting, triggerKinds))) {
    const promising = Object.entries(service).map(([method, call]) => [method, async (request: Row): Promise<unknown> => call(request)]);
    server[name] = complete(name, { ...server[name], ...Object.fromEntries(promising) });
  }
  // With a licence, the chat offers every kind of trigger.
  const stores = {
    userStore: whoAmI(setting),
    superadmin: false,
    devopsRole: false,
    enterpriseLicense: "evals",
    userWorkspaces: [{ id: workspace }],
    usersWorkspaceStore: { email: `${setting.username}@windmill.invalid` },
  };
  return {
    ...editors,
    ...draftModules(),
    "$lib/gen": server,
    "$lib/gen/services.gen": server,
    "$lib/gen/schemas.gen": { $ScriptLang: { type: "string", enum: setting.languages } },
    "$lib/stores": { ...editors["$lib/stores"], ...Object.fromEntries(Object.entries(stores).map(([name, value]) => [name, { value }])) },
    "$lib/base": { base: "" },
    "$lib/svelte5Utils.svelte": { stateSnapshot: (state: unknown): unknown => structuredClone(state) },
    "$lib/svelte5UtilsKit.svelte": { serializeParam: (value: unknown): string => (typeof value === "object" ? JSON.stringify(value) : String(value)) },
    // The host bundles an app as it is deployed.
    [`${chatFolder}/global/rawAppBundlerBridge`]: { bundleRawAppDraft: async (): Promise<Row> => ({ js: "", css: "" }) },
  };
}
