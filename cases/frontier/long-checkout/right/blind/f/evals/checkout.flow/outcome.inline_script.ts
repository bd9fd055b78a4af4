export async function main(
  order: string,
  total: number,
  payment: string | null,
  tracking: string | null,
  gift: number,
) {
  return { order, total, payment: payment ?? null, tracking: tracking ?? null, gift };
}
