export async function main(sku: string) {
  if (sku === "broken") throw new Error("the item is damaged");
  return { shelf: `shelf-${sku}` };
}
