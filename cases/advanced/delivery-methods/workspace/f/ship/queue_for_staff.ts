export function main(order: string, reason: string) {
  return { recover: true, queued: order, reason };
}
