import { ask, lacks, Refusal } from "./host.ts";
import { chatFolder, load } from "./modules.ts";
import { type Column, nest } from "./stand-ins.ts";
import type { AppEditor, AppFiles, BackendRunnable, ContextItem, Generation, Message, Mode, Schema, Setting, Tool } from "./types.ts";

interface Core {
  getAppTools(): Tool[];
  prepareAppSystemMessage(custom?: string): Message;
  prepareAppUserMessage(instructions: string, selected: undefined, context: ContextItem[]): Message;
}

interface TableRef {
  datatable: string;
  schema?: string;
  table?: string;
}

type Messages = Record<"frontend" | "backend", Record<string, string[]>>;

function core(): Core {
  return load(`${chatFolder}/app/core`);
}

function refs(): { parseDataTableRef(text: string): TableRef; formatDataTableRef(ref: TableRef): string } {
  return load("$lib/components/raw_apps/dataTableRefUtils");
}

function files(): AppFiles {
  return ask("app");
}

function own<T>(record: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

function lint(): object {
  const errors = ask<Messages>("lintApp");
  const errorCount = [errors.frontend, errors.backend].flatMap((messages) => Object.values(messages).flat()).length;
  return { errorCount, errors, warningCount: 0, warnings: { frontend: {}, backend: {} } };
}

/** The text of /wmill.d.ts, which the editor derives from the runnables. */
function declarations(): string {
  const entries = Object.entries(files().backend).map(([key, { inlineScript, staticInputs }]) => {
    const fields = Object.fromEntries(Object.keys(staticInputs ?? {}).map((name) => [name, { type: "static" }]));
    return [key, { type: "inline", fields, inlineScript: { schema: inlineScript && inputsOf(inlineScript) } }];
  });
  return load<{ genWmillTs(runnables: object): string }>("$lib/components/raw_apps/utils").genWmillTs(Object.fromEntries(entries));
}

// A model may leave out the slash, and must be able to read back what it wrote.
function rooted(path: string): string {
  return path.startsWith("/") ? path : `/${path}`;
}

function frontendFile(path: string): string | undefined {
  return rooted(path) === "/wmill.d.ts" ? declarations() : own(files().frontend, rooted(path));
}

function inputsOf(script: object): Schema | null {
  try {
    return ask("inputs", { ...script, entry: "main" });
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

function shortType(column: Column): string {
  return `${column.type}${column.required ? "" : "?"}${column.default === null ? "" : `=${column.default}`}`;
}

/** An app that lists no table sees all. */
function datatables(listed: string[]): ReturnType<AppEditor["datatables"]> {
  return Object.entries(ask<Record<string, Column[]>>("datatableColumns")).flatMap(([name, columns]) => {
    const here = listed.map((text) => refs().parseDataTableRef(text)).filter((ref) => ref.datatable === name);
    if (listed.length > 0 && here.length === 0) return [];
    const names = (ref: TableRef, column: Column): boolean =>
      !ref.table || (ref.table === column.table && (ref.schema ?? "public") === column.schema);
    const seen = columns.filter((column) => listed.length === 0 || here.some((ref) => names(ref, column)));
    return [{ datatable_name: name, schemas: nest(seen, shortType) }];
  });
}

function attachments({ attached }: Setting, generation: Generation): ContextItem[] {
  const { frontend, backend } = files();
  const table = (title: string): ContextItem => {
    const { datatable, schema = "public", table = "" } = refs().parseDataTableRef(title);
    const columns = datatables([title])[0]?.schemas[schema]?.[table] ?? lacks(`the table ${title}, which the case attaches`);
    const item = { type: "app_datatable", title, datatableName: datatable, schemaName: schema, tableName: table };
    return generation.attachesColumns ? { ...item, columns } : item;
  };
  return [
    ...(attached.files ?? []).map((name) => ({ type: "app_frontend_file", title: name, path: `/${name}`, content: frontend[`/${name}`] })),
    ...(attached.runnables ?? []).map((key) => ({ type: "app_backend_runnable", title: key, key, runnable: backend[key] })),
    ...(attached.tables ?? []).map(table),
  ];
}

function open(setting: Setting, generation: Generation): ReturnType<Mode["open"]> {
  const listed = setting.data.tables ?? [];
  const editor: AppEditor = { files, datatables: () => datatables(listed), selected: {} };
  return {
    user: (request) => core().prepareAppUserMessage(request.instructions, undefined, attachments(request, generation)).content,
    helpers: {
      ...generation.appHelpers(editor),
      lint,
      getFiles: files,
      getFrontendFile: frontendFile,
      getBackendRunnable: (key: string): BackendRunnable | undefined => own(files().backend, key),
      setFrontendFile(path: string, content: string): object {
        ask("setAppFile", { path, content });
        editor.selected.file = rooted(path);
        return lint();
      },
      deleteFrontendFile: (path: string): void => ask("setAppFile", { path, content: null }),
      async setBackendRunnable(key: string, runnable: BackendRunnable): Promise<object> {
        // Production drops one that has neither code nor a path, and still reports success.
        if ((runnable.type === "inline" && runnable.inlineScript) || runnable.path) ask("setRunnable", { key, runnable });
        editor.selected.runnable = key;
        return lint();
      },
      deleteBackendRunnable: (key: string): void => ask("setRunnable", { key, runnable: null }),
      async execDatatableSql(datatable: string, sql: string, created?: { schema: string; name: string }): Promise<object> {
        const { rows, error } = ask<{ rows?: unknown; error?: string }>("sql", { datatable, sql });
        if (error) return { success: false, error };
        const schema = created?.schema === "public" ? undefined : created?.schema;
        const ref = created && refs().formatDataTableRef({ datatable, schema, table: created.name });
        if (ref && !listed.includes(ref)) {
          listed.push(ref);
          ask("setAppTables", { tables: listed });
        }
        return { success: true, result: Array.isArray(rows) ? rows : [] };
      },
    },
  };
}

function system(_: Setting, custom?: string): string {
  return core().prepareAppSystemMessage(custom).content;
}

export const app: Mode = {
  system,
  // The prompt's last section says whether and where tables may be created.
  parts: (setting) => ({ datatable_policy: system(setting).slice(system(setting).lastIndexOf("\n## ") + 1) }),
  tools: () => core().getAppTools(),
  open,
};
