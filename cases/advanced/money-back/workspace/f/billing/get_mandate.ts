export function main(id: string) {
  return { id };
}
