export async function main(label: string) {
  return { label };
}
