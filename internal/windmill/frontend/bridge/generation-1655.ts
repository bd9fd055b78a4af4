// Windmill as of 1.655: inline code lives in a global store, and setFlowJson takes the steps and the schema.
import { chatFolder, has, load } from "./modules.ts";
import type { AppEditor, Flow, Generation, Runnable, Step } from "./types.ts";

const inlineScripts = `${chatFolder}/flow/inlineScriptsUtils`;

interface Shared {
  MAX_RUNNABLE_CONTENT_LENGTH: number;
  findModuleById(steps: Step[], id: string): Step | undefined;
}

export function matches(): boolean {
  return has(inlineScripts, "inlineScriptStore");
}

function attach(runnable: Runnable): object {
  const limit = load<Shared>(`${chatFolder}/shared`).MAX_RUNNABLE_CONTENT_LENGTH;
  const cut = (text: string): string => (text.length > limit ? `${text.slice(0, limit)}\n... (truncated)` : text);
  return { ...runnable, content: cut(runnable.content ?? ""), value: cut(JSON.stringify(runnable.value ?? {}, null, 2)) };
}

function flow(flow: Flow): ReturnType<Generation["flow"]> {
  const { value } = flow;
  return {
    find(id: string): Step | undefined {
      if (id === "preprocessor") return value.preprocessor_module;
      return id === "failure" ? value.failure_module : load<Shared>(`${chatFolder}/shared`).findModuleById(value.modules, id);
    },
    update(steps?: Step[], schema?: object): void {
      const utils = load<{ restoreInlineScriptReferences(steps: Step[]): Step[] }>(inlineScripts);
      if (steps) value.modules = utils.restoreInlineScriptReferences(steps);
      if (schema !== undefined) flow.schema = schema;
    },
    helpers: {
      getModules: (): Step[] => value.modules,
      getFlowInputsSchema: async (): Promise<object> => structuredClone(flow.schema) ?? {},
    },
  };
}

function appHelpers(editor: AppEditor): object {
  return {
    getDatatables: async (): Promise<object[]> => editor.datatables(),
    getSelectedContext(): object {
      const { file, runnable } = editor.selected;
      const { frontend, backend } = editor.files();
      if (runnable) return { type: "backend", backendKey: runnable, backendRunnable: backend[runnable] };
      return file ? { type: "frontend", frontendPath: file, frontendContent: frontend[file] } : { type: "none" };
    },
  };
}

export const generation: Generation = { attach, flow, appHelpers, attachesColumns: true };
