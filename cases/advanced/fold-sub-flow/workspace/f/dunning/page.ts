export function main(message: string) {
  return { paged: message };
}
