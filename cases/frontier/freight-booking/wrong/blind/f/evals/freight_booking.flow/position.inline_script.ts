export async function main(starts_at: number) {
  return { starts_at };
}
