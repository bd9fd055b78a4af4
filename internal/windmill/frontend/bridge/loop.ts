// Runs a turn of the chat in production's own loop. Its requests go to the host, so this process has no key and no network.
import { ask } from "./host.ts";
import { chatFolder, isProductions, load } from "./modules.ts";
import { watchForBrowser } from "./stand-ins.ts";
import type { Model, Tool } from "./types.ts";

/** A message as the loop keeps it, on every API. */
interface Entry {
  role: string;
  content?: unknown;
  tool_call_id?: string;
}

/** What lasts from one turn to the next. */
export interface Chat {
  system: string;
  tools: Tool[];
  helpers: object;
  callbacks: object;
  model: Model;
  messages: Entry[];
}

export interface Turn {
  user: string;
  skipResponsesApi: boolean;
}

/** What the loop has told the model: a tool's result, or a remark in the user's name. */
interface Told {
  role: string;
  id?: string;
  text: string;
}

/** The host gives a reply's events, or why there are none. */
type Answer = { stream: string } | { error: string };

type Client = { default: new (options: object) => object };

// The clients copy all that is unread after each event, which takes minutes if a long reply comes in one piece.
function inPieces(text: string): ReadableStream<Uint8Array> {
  const bytes = Buffer.from(text);
  let sent = 0;
  return new ReadableStream({
    pull(controller): void {
      if (sent < bytes.length) controller.enqueue(bytes.subarray(sent, sent + 4096));
      else controller.close();
      sent += 4096;
    },
  });
}

/** Ends with what the host has not heard of yet, and with what the loop threw, if it did. */
export async function converse(chat: Chat, turn: Turn): Promise<{ told: Told[]; thrown?: string; crashed?: boolean }> {
  const { messages, tools, helpers } = chat;
  let reported = messages.push({ role: "user", content: turn.user });
  function newlyTold(): Told[] {
    const added = messages.slice(reported).filter(({ role }) => role !== "assistant");
    reported = messages.length;
    return added.map(({ role, tool_call_id: id, content }) => ({ role, id, text: typeof content === "string" ? content : JSON.stringify(content) }));
  }
  async function fetch(address: unknown, { headers, body }: RequestInit): Promise<Response> {
    const path = new URL(String(address)).pathname;
    const answer = ask<Answer>("model", { path, headers: Object.fromEntries(new Headers(headers)), body, told: newlyTold() });
    if ("error" in answer) return Response.json({ error: { message: answer.error } }, { status: 400 });
    return new Response(inPieces(answer.stream), { headers: { "Content-Type": "text/event-stream" } });
  }
  // The host's meter makes the retries.
  const client = (library: string, baseURL: string): object => new (load<Client>(library).default)({ baseURL, apiKey: "none", maxRetries: 0, fetch });
  try {
    await load<{ runChatLoop(config: object): Promise<unknown> }>(`${chatFolder}/chatLoop`).runChatLoop({
      messages,
      systemMessage: { role: "system", content: chat.system },
      tools,
      helpers,
      abortController: new AbortController(),
      callbacks: chat.callbacks,
      modelProvider: chat.model,
      clients: { openai: client("openai", "http://gateway.invalid/v1"), anthropic: client("@anthropic-ai/sdk", "http://gateway.invalid") },
      workspace: "evals",
      // As in a workspace that has switched it off. The gateway would take that tool out anyway.
      webSearch: false,
      skipResponsesApi: turn.skipResponsesApi,
      async onBeforeIteration(): Promise<void> {
        for (const tool of tools) await tool.setSchema?.(helpers);
      },
    });
    return { told: newlyTold() };
  } catch (error) {
    watchForBrowser(error);
    return { told: newlyTold(), thrown: String(error), crashed: isProductions(error) };
  }
}
