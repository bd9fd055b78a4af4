// Runs Windmill's production chat code for one attempt. The host sends the production modules, then one order, and
// then, if that order opened a chat, the user's messages and, where the host runs the loop, the model's tool calls.
import { app } from "./app.ts";
import { flow } from "./flow.ts";
import * as v1655 from "./generation-1655.ts";
import * as v1788 from "./generation-1788.ts";
import { withServer } from "./global-server.ts";
import { global } from "./global.ts";
import { lacks, receive, send } from "./host.ts";
import { converse, type Turn } from "./loop.ts";
import { chatFolder, complete, install, isProductions, load } from "./modules.ts";
import { languages, script } from "./script.ts";
import { replaceGlobals, standIns, watchForBrowser } from "./stand-ins.ts";
import type { Generation, Message, Mode, Setting, Tool } from "./types.ts";

interface Order {
  /** Without one, the order is to describe every mode. */
  mode?: string;
  setting: Setting;
  variant: { text?: string; mode?: "append" | "replace" };
}

// The user confirms everything. The hooks for jobs in the background belong to another mode of the chat.
const callbacks = {
  setToolStatus(): void {},
  removeToolStatus(): void {},
  requestConfirmation: async (): Promise<boolean> => true,
  shouldAutoAcceptToolConfirmations: (): boolean => true,
  onJobStarted: undefined,
  onJobStatus: undefined,
  takePendingToolImages: undefined,
  onNewToken(): void {},
  onMessageEnd(): void {},
  onReasoningStart(): void {},
  onReasoningDelta(): void {},
};

function systemPrompt(mode: Mode, { setting, variant }: Order): string {
  if (variant.mode !== "replace") return mode.system(setting, variant.text);
  const parts = new Map(Object.entries(mode.parts(setting)));
  return (variant.text ?? "").replace(/\{\{(\w+)\}\}/g, (whole, name) => parts.get(name) ?? whole);
}

function describe(mode: Mode, setting: Setting): object {
  const settings = mode === script ? languages().map((language) => ({ ...setting, language })) : [setting];
  const parts = Object.entries(mode.parts(setting));
  return {
    prompts: settings.map((each) => mode.system(each)),
    tools: settings.map((each) => mode.tools(each).map((tool) => tool.def)),
    template: parts.reduce((text, [name, part]) => text.replace(part, `{{${name}}}`), mode.system(setting)),
  };
}

function watched(tool: Tool): Tool {
  return {
    ...tool,
    async fn(call: unknown): Promise<string> {
      try {
        return await tool.fn(call);
      } catch (error) {
        watchForBrowser(error);
        throw error;
      }
    },
  };
}

async function serve(mode: Mode, order: Order, generation: Generation): Promise<never> {
  const opened = mode.open(order.setting, generation);
  const helpers = complete("helpers", opened.helpers);
  const toolCallbacks = complete("toolCallbacks", { ...callbacks, ...opened.callbacks });
  const tools = mode.tools(order.setting).map(watched);
  const shared = load<{ processToolCall(call: object): Promise<Message> }>(`${chatFolder}/shared`);
  const system = systemPrompt(mode, order);
  const chat = { system, tools, helpers, callbacks: toolCallbacks, model: order.setting.model, messages: [] };
  send({ value: { system, user: opened.user(order.setting) } });
  for (;;) {
    const { call, followUp, turn } = receive<{ call?: { id: string }; followUp?: string; turn?: Turn }>();
    if (turn) {
      send({ value: await converse(chat, turn) });
    } else if (followUp) {
      // What was attached to the first message is still in the conversation.
      send({ value: opened.user({ ...order.setting, instructions: followUp, attached: {} }) });
    } else if (call) {
      const toolCall = { id: call.id, type: "function", function: call };
      send({ value: (await shared.processToolCall({ tools, toolCall, helpers, toolCallbacks })).content });
    } else {
      for (const tool of tools) await tool.setSchema?.(helpers);
      send({ value: tools.map((tool) => tool.def.function) });
    }
  }
}

function die(error: unknown): never {
  watchForBrowser(error);
  if (isProductions(error)) send({ crashed: String(error) });
  else process.stderr.write(error instanceof Error ? `${error.stack}` : String(error));
  process.exit(1);
}

process.on("uncaughtException", die).on("unhandledRejection", die);
replaceGlobals();
const production = receive<Record<string, string>>();
const order = receive<Order>();
const user = order.setting.global;
const modes: Record<string, Mode> = user ? { global } : { script, flow, app };
install(production, user ? withServer(standIns(order.setting), user, order.setting.triggerKinds) : standIns(order.setting));
const generation = [v1788, v1655].find(({ matches }) => matches())?.generation ?? lacks("an adapter for this version of the source");
if (order.mode) await serve(modes[order.mode] ?? lacks(`the mode ${order.mode}`), order, generation);
send({ value: Object.fromEntries(Object.entries(modes).map(([name, mode]) => [name, describe(mode, order.setting)])) });
