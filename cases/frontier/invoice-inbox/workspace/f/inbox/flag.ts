export async function main(mail: string | null) {
  return { flagged: mail };
}
