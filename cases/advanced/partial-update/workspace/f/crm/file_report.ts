export function main(updated: object[], failed: number[], restored: object[], stuck: number[]) {
  return { updated, failed, restored, stuck };
}
