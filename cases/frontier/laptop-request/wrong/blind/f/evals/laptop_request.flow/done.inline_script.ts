export async function main(updated: any) {
  return updated;
}
