export async function main(account: string, payment: string | null) {
  return { renewed: account };
}
