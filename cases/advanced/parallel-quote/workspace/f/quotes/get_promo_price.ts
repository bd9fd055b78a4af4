export async function main(code: string, sku: string, quantity: number) {
  if (code !== "HALF") throw new Error("unknown code");
  return { cents: quantity * 450 };
}
