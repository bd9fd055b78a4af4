export async function main(address: string, kg: number) {
  return { offer: `${address}/${kg}` };
}
