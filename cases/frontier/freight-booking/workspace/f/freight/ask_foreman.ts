export async function main(pallet: string) {
  return { asked: pallet };
}
