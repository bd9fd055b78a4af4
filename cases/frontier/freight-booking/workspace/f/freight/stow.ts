export async function main(pallet: string, starts_at: number, remark: string | null = null) {
  return { ends_at: starts_at + 120 };
}
