export async function main(day: string) {
  if (day === "2025-03-06") throw new Error("no rates yet");
  return { rates: `rates-${day}` };
}
