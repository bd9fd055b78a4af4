export async function main(entry: any, points: number) {
  return { entry, points, voucher: null };
}
