export function main(message: string) {
  return { paged: true };
}
