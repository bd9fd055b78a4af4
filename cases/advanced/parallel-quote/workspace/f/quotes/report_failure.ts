export async function main(sku: string, step: string, message: string) {
  return { recover: true, ok: false, step, reason: message };
}
