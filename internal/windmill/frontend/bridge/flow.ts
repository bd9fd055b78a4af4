import { attachments, type Finding, markers, target } from "./editor.ts";
import { ask, Refusal } from "./host.ts";
import { chatFolder, load } from "./modules.ts";
import { NoParser, startJob } from "./stand-ins.ts";
import type { ContextItem, Flow, Generation, Message, Mode, Setting, Step, Tool } from "./types.ts";

interface Core {
  flowTools: Tool[];
  prepareFlowSystemMessage(custom?: string): Message;
  prepareFlowUserMessage(instructions: string, editor: object, context: ContextItem[], session?: object): Message;
}

function core(): Core {
  return load(`${chatFolder}/flow/core`);
}

// After new code, the editor adds and drops the step's inputs to match its parameters.
async function matchInputs(step: Step): Promise<void> {
  const infer = load<{ loadSchemaFromModule(step: Step): Promise<{ input_transforms: object }> }>("$lib/components/flows/flowInfers");
  try {
    step.value.input_transforms = (await infer.loadSchemaFromModule(step)).input_transforms;
  } catch (error) {
    if (!(error instanceof NoParser)) throw error;
  }
}

function open(setting: Setting, generation: Generation): ReturnType<Mode["open"]> {
  const flow = ask<Flow>("flow");
  const editor = generation.flow(flow);
  let selectedId = "";
  let saved = JSON.stringify(flow);
  // A change that fails half way stays in the editor, as in production.
  async function saving(change: () => unknown): Promise<unknown> {
    try {
      return await change();
    } finally {
      if (JSON.stringify(flow) !== saved) ask("setFlow", { flow });
      saved = JSON.stringify(flow);
    }
  }
  async function setCode(id: string, code: string): Promise<void> {
    const step = editor.find(id);
    if (step?.value.type !== "rawscript") throw new Refusal(`the flow has no rawscript module ${id}`);
    step.value.content = code;
    editor.inlineScriptSession?.set(id, code);
    await matchInputs(step);
  }
  const view = (): object => ({ flow: structuredClone(flow), selectedId });
  return {
    user: (request) =>
      core().prepareFlowUserMessage(request.instructions, view(), attachments(request, generation), editor.inlineScriptSession).content,
    helpers: {
      ...editor.helpers,
      ...target("flow", setting),
      getFlowAndSelectedId: view,
      setFlowJson: (...change: never[]): Promise<unknown> => saving(() => editor.update(...change)),
      setCode: (id: string, code: string): Promise<unknown> => saving(() => setCode(id, code)),
      updateExprsToSet(): void {},
      testFlow: async (args: unknown): Promise<string> => startJob("previewFlow", { args }),
      async getLintErrors(id: string): Promise<object> {
        if (editor.find(id)?.value.type === "rawscript") selectedId = id;
        return markers(ask<Finding[]>("lintStep", { id }));
      },
    },
  };
}

export const flow: Mode = {
  system: (_, custom) => core().prepareFlowSystemMessage(custom).content,
  parts: () => ({}),
  tools: () => core().flowTools,
  open,
};
