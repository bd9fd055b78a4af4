export async function main(code: string) {
  const [name, plan] = code.split("-");
  return { id: `inv-${name}`, email: `${name}@example.com`, plan, country: ["luc", "poor", "solo"].includes(name) ? "FR" : "DE", referrer: name === "solo" ? null : name === "kim" ? "gone" : "ria" };
}
