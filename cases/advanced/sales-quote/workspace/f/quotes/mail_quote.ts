export function main(to: string, quote: string) {
  return { sent: true };
}
