// What the script and flow editors have in common.
import { runnableAt } from "./stand-ins.ts";
import type { ContextItem, Generation, Setting } from "./types.ts";

export interface Finding {
  line: number;
  message: string;
}

export function markers(findings: Finding[]): object {
  const errors = findings.map(({ line, message }) => ({ startLineNumber: line, message }));
  return { errorCount: errors.length, warningCount: 0, errors, warnings: [] };
}

export function databases({ attached }: Setting): ContextItem[] {
  return (attached.databases ?? []).map((title) => ({ type: "db", title }));
}

export function attachments(setting: Setting, generation: Generation): ContextItem[] {
  const items = (kind: "script" | "flow", paths: string[] = []): ContextItem[] =>
    paths.map((path) => ({ ...generation.attach(runnableAt(kind, path)), type: `workspace_${kind}`, title: path }));
  return [...databases(setting), ...items("script", setting.attached.scripts), ...items("flow", setting.attached.flows)];
}

/** What a new schedule or trigger will start. */
export function target(kind: "script" | "flow", { path, deployed }: Setting): object {
  return { getWorkspaceMutationTarget: (): object => ({ kind, path, deployed }) };
}
