import { attachments, databases, type Finding, markers, target } from "./editor.ts";
import { ask } from "./host.ts";
import { chatFolder, load } from "./modules.ts";
import type { ContextItem, Generation, Message, Mode, Model, Setting, Tool } from "./types.ts";

interface Core {
  SUPPORTED_CHAT_SCRIPT_LANGUAGES: string[];
  getLangContext(language: string, options: object): string;
  prepareScriptSystemMessage(model: Model, language: string, options: object, custom?: string): Message;
  prepareScriptTools(model: Model, language: string, context: ContextItem[]): Tool[];
  prepareScriptUserMessage(instructions: string, context: ContextItem[]): Message;
}

function core(): Core {
  return load(`${chatFolder}/script/core`);
}

export function languages(): string[] {
  return core().SUPPORTED_CHAT_SCRIPT_LANGUAGES;
}

function fileName({ path, language }: Setting): string {
  const editorLanguage = load<{ scriptLangToEditorLang(language: string): string }>("$lib/scripts").scriptLangToEditorLang(language);
  return `${path.split("/").at(-1)}.${load<{ langToExt(language: string): string }>("$lib/editorLangUtils").langToExt(editorLanguage)}`;
}

function open(setting: Setting, generation: Generation): ReturnType<Mode["open"]> {
  const { language: lang, path } = setting;
  const code = (): ContextItem => ({ type: "code", title: fileName(setting), content: ask<string>("script"), lang });
  return {
    user: (request) => core().prepareScriptUserMessage(request.instructions, [code(), ...attachments(request, generation)]).content,
    helpers: {
      ...target("script", setting),
      getScriptOptions: (): object => ({ code: ask<string>("script"), lang, path, args: {} }),
      applyCode(content: string, options?: { mode?: string }): void {
        // A "revert" carries the old code, so that the editor can offer to go back. The user accepts every edit.
        if (options?.mode !== "revert") ask("setScript", { content });
      },
      getLintErrors: (): object => markers(ask<Finding[]>("lintScript")),
    },
  };
}

export const script: Mode = {
  system: ({ model, language }, custom) => core().prepareScriptSystemMessage(model, language, {}, custom).content,
  parts: ({ language }) => ({ language_context: core().getLangContext(language, { allowResourcesFetch: true }) }),
  tools: (setting) => core().prepareScriptTools(setting.model, setting.language, databases(setting)),
  open,
};
