export function main(customer: string) {
  return [];
}
