export async function main(update: any) {
  return update;
}
