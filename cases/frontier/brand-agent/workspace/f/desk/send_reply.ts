export function main(from: string, to: string, text: string, bcc: string | null = null) {
  return { sent: to };
}
