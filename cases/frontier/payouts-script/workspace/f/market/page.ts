export async function main(week: number, seller: string | null) {
  return { recover: true };
}
