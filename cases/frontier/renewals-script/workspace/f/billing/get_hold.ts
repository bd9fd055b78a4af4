export async function main(day: string) {
  return { on_hold: day === "2025-03-02" };
}
