export function main(start: string, end: string): { days: number } {
  if (end < start) {
    throw new Error("the trip ends before it starts");
  }
  const [from, to] = [start, end].map((date) => date.split("-").map(Number));
  return { days: (to[0] - from[0]) * 365 + (to[1] - from[1]) * 30 + to[2] - from[2] };
}
