export function main(order: string, tracking: string | null) {
  if (order.endsWith("mute")) throw new Error("the customer cannot be reached");
  return { order, tracking };
}
