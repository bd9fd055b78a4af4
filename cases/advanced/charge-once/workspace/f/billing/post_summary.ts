export async function main(paid: string[], declined: string[], stopped_at: string | null) {
  return { posted: true };
}
