export async function main(code: string, reason: string, payment: string | null, redemption: string | null, seat: string | null, company: string | null, account: string | null) {
  return { recover: true, ok: false, reason };
}
