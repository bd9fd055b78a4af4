export async function main(entry: any, points: any, voucher: any) {
  return { entry, points, voucher };
}
