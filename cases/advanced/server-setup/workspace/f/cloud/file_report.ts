export async function main(server: string | null, taken: string[], reason: string | null, left_behind: string[]) {
  return { server, taken, reason, left_behind };
}
