export function main(channel: string, text: string) {
  return { queued: true };
}
