// Calls a service whose reply only JavaScript can find. The request is in the target's settings.
export default class {
  constructor({ config }) {
    this.config = config;
  }

  async callApi(prompt, { vars }) {
    const lookUp = (_, path) => path.split(".").reduce((held, key) => held?.[key], { ...vars, vars, prompt }) ?? "";
    const fill = (_, value) => (typeof value === "string" ? value.replace(/{{\s*([^\s}]+)\s*}}/g, lookUp) : value);
    const { url, method, headers, query, body } = JSON.parse(JSON.stringify(this.config), fill);
    const address = new URL(url);
    for (const [name, value] of Object.entries(query ?? {})) address.searchParams.set(name, value);
    const response = await fetch(address, { method, headers, body: body && JSON.stringify(body) });
    const text = await response.text();
    if (response.status >= 500 || response.status === 429) return { error: `the service answered ${response.status}` };
    let json = null;
    try {
      json = JSON.parse(text);
    } catch {
      // The transform still has the text.
    }
    let result = transform(json, text, { response });
    if (typeof result === "function") result = await result(json, text, { response });
    return result?.output !== undefined || result?.error ? result : { output: result };
  }
}
