export function main(id: number) {
  return { id, purpose: { 11: "Taxi", 12: "Lunch", 13: "Hotel", 14: "Train" }[id] };
}
