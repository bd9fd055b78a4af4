export async function main(coupon: string, cents: number) {
  if (coupon === "OLD") throw new Error("the coupon has expired");
  return { id: `use-${coupon}`, cents: coupon === "ALL" ? 0 : cents - 505 };
}
