export function main(day: string, cents: number, margin: number, buyers: number) {
  return { booking: `B-${day}` };
}
