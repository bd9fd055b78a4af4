export async function main(order: string, reservation: string | null, policy: string | null, payment: string | null, reason: string) {
  if (order === "disputed") throw new Error("the order is locked");
  return { recover: true, undone: order };
}
