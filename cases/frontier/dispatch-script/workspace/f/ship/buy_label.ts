export function main(order: string, carrier: string, backup: string | null, vat: string | null, sender: unknown, signature: boolean | null, customs: string | null) {
  return { tracking: `${carrier}-${order}` };
}
