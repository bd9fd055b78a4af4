export function main(day: string, last_id: number, complete: boolean) {
  return { closed: day };
}
