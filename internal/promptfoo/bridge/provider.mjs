// Lets a provider that was written for promptfoo answer as a command of ai-evals.
// Usage: provider.mjs FILE, with its config as JSON in PROVIDER_CONFIG.
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const file = process.argv[2];
const loaded = await import(pathToFileURL(file).href);
const Provider = loaded.default?.default ?? loaded.default;
const provider = new Provider({ id: file, config: JSON.parse(process.env.PROVIDER_CONFIG) });

for await (const line of createInterface({ input: process.stdin })) {
  const question = JSON.parse(line);
  const messages = [...(question.system ? [{ role: "system", content: question.system }] : []), ...question.messages];
  const prompt = messages.length > 1 ? JSON.stringify(messages) : question.prompt;
  const { output, error, cost } = await provider.callApi(prompt, { vars: question.vars });
  const reply = typeof output === "string" ? output : JSON.stringify(output);
  process.stdout.write(`\n${JSON.stringify(error ? { error: String(error) } : { reply, cost_usd: cost })}\n`);
}
