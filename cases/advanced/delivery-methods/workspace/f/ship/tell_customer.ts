export function main(order: string, tracking: string | null) {
  return { order, tracking };
}
