// The shapes that cross between the host, the bridge and production code. Only what the bridge touches is named.
import type { GlobalSetting } from "./global-types.ts";

export interface Model {
  provider: string;
  model: string;
}

/** What the host knows of an attempt. It holds none of the case's checks or answers. */
export interface Setting {
  model: Model;
  path: string;
  language: string;
  /** The artifact exists from the start. */
  deployed: boolean;
  instructions: string;
  attached: Partial<Record<"scripts" | "flows" | "databases" | "files" | "runnables" | "tables", string[]>>;
  /** An app's settings for datatables. */
  data: AppData;
  global?: GlobalSetting;
  /** As files are named, such as http. */
  triggerKinds: string[];
}

interface AppData {
  tables?: string[];
  datatable?: string;
  schema?: string;
}

export interface Message {
  content: string;
}

export interface ContextItem {
  type: string;
  title: string;
  [field: string]: unknown;
}

export interface Tool {
  def: { function: object };
  fn(call: unknown): Promise<string>;
  setSchema?(helpers: object): Promise<void>;
}

/** One of the chat's modes. */
export interface Mode {
  system(setting: Setting, custom?: string): string;
  /** The parts of the system prompt that depend on the case, by the names that a variant can use for them. */
  parts(setting: Setting): Record<string, string>;
  tools(setting: Setting): Tool[];
  /** `user` writes a message of the user's, with the editor as it then is. */
  open(setting: Setting, generation: Generation): { user(request: Setting): string; helpers: object; callbacks?: object };
}

export interface Step {
  id: string;
  value: { type: string; content?: string; input_transforms?: object };
}

export interface Flow {
  schema?: object;
  value: { modules: Step[]; preprocessor_module?: Step; failure_module?: Step };
}

export type Schema = { properties?: Record<string, object>; required?: string[] };

/** A script or flow of the workspace, as a server returns it. */
export interface Runnable {
  path: string;
  content?: string;
  value?: object;
}

export interface BackendRunnable {
  name: string;
  type: string;
  inlineScript?: { language: string; content: string };
  path?: string;
  staticInputs?: Record<string, unknown>;
}

export interface AppFiles {
  frontend: Record<string, string>;
  backend: Record<string, BackendRunnable>;
}

/** Schema, then table, then column, then its type in short. */
type Tables = Record<string, Record<string, Record<string, string>>>;

export interface AppEditor {
  files(): AppFiles;
  /** The datatables, with the tables that the app may see. */
  datatables(): { datatable_name: string; schemas: Tables }[];
  /** What was edited last. */
  selected: { file?: string; runnable?: string };
}

/** What differs between versions of Windmill's source. */
export interface Generation {
  /** Shapes a script or flow that the user attached. */
  attach(runnable: Runnable): object;
  flow(flow: Flow): {
    find(id: string): Step | undefined;
    /** Takes what production passes to setFlowJson, and changes the flow. */
    update(...change: never[]): unknown;
    /** Where inline code is kept, if not in a global. */
    inlineScriptSession?: { set(id: string, code: string): void };
    helpers: object;
  };
  appHelpers(editor: AppEditor): object;
  /** Whether an attached table comes with its columns. */
  attachesColumns: boolean;
}
