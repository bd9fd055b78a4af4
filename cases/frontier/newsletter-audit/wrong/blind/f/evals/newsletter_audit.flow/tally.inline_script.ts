export function main(readers: string[], outcomes: any[]) {
  // The loop gives one outcome per reader, in the readers' order.
  const bounced = readers.filter((_, i) => !outcomes[i] || outcomes[i].error);
  return { sent: readers.length - bounced.length, bounced };
}
