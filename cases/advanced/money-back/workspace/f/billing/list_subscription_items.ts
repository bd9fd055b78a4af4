export function main(subscription: string) {
  return [];
}
