// Windmill as of 1.788: the editor owns a session for inline code, and production code applies changes to the flow.
import { Refusal } from "./host.ts";
import { chatFolder, has, load } from "./modules.ts";
import type { AppEditor, Flow, Generation, Step } from "./types.ts";

const inlineScripts = `${chatFolder}/flow/inlineScriptsUtils`;

type Session = { set(id: string, code: string): void };

export function matches(): boolean {
  return has(inlineScripts, "createInlineScriptSession");
}

function flow(flow: Flow): ReturnType<Generation["flow"]> {
  const session = load<{ createInlineScriptSession(): Session }>(inlineScripts).createInlineScriptSession();
  const tree = load<{ findModuleInFlow(value: object, id: string): Step | null }>("$lib/components/flows/flowTree");
  const utils = load<{ applyFlowJsonUpdate(flow: Flow, session: Session, change: object): unknown }>(`${chatFolder}/flow/helperUtils`);
  return {
    find: (id: string): Step | undefined => tree.findModuleInFlow(flow.value, id) ?? undefined,
    update: (change: object): unknown => utils.applyFlowJsonUpdate(flow, session, change),
    inlineScriptSession: session,
    helpers: {
      inlineScriptSession: session,
      getRootModules: (): Step[] => flow.value.modules,
      getFlowInputsSchema: async (): Promise<object> => ({ type: "object", properties: {}, required: [], ...structuredClone(flow.schema) }),
    },
  };
}

function appHelpers(editor: AppEditor): object {
  return {
    getSelectedContext: (): object => ({}),
    async listDatatableTables(): Promise<object[]> {
      return editor.datatables().map(({ datatable_name, schemas }) => {
        const names = Object.entries(schemas).map(([schema, tables]) => [schema, Object.keys(tables)] as const);
        return { datatable_name, schemas: Object.fromEntries(names), tableCount: names.flatMap(([, tables]) => tables).length };
      });
    },
    async getDatatableTableSchema(datatable: string, schema: string, table: string): Promise<object> {
      const columns = editor.datatables().find((found) => found.datatable_name === datatable)?.schemas[schema]?.[table];
      if (!columns) throw new Refusal(`this app has no table ${schema}.${table} in the datatable ${datatable}`);
      return columns;
    },
  };
}

export const generation: Generation = { attach: (runnable) => runnable, flow, appHelpers, attachesColumns: false };
