export async function main(email: string) {
  return { id: email.startsWith("old") ? "acc-old" : null };
}
