export function main(to: string, csv: string) {
  return { to };
}
