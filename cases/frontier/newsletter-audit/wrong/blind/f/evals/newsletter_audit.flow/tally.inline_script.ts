export function main(readers: string[], outcomes: any[]) {
  // The loop gives one outcome per reader, in order; a failed one is { error }.
  const bounced = readers.filter((_, i) => outcomes[i]?.error);
  return { sent: readers.length - bounced.length, bounced };
}
