export async function main(id: string) {
  return { id, requested: Number(id.slice(1)) };
}
