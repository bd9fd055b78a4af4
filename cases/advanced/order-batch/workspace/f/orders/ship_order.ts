export async function main(order: string, reservation: string, policy: string | null, payment: string | null) {
  if (["no-address", "po-box"].includes(order) || order.startsWith("lost")) throw new Error("no address");
  return { id: `trk-${order}` };
}
