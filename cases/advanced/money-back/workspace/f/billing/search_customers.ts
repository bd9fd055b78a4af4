export function main(text: string) {
  return [];
}
