export function main(items: string[], cents: number) {
  return { ok: cents >= items.length * 400 };
}
