export async function main(application: string, amount: number, left: number) {
  const awarded = Math.min(amount, left);
  return { application, awarded, left: left - awarded };
}
