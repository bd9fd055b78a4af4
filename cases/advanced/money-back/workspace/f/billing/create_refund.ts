export function main(payment: string, cents: number) {
  return { payment, cents };
}
