export function main(channel: string, text: string) {
  return { posted: true };
}
