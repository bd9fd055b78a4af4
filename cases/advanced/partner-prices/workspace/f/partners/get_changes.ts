export function main(day: string) {
  return { mon: { acme: ["mug"], bolt: ["odd"], cora: ["pen", "ink"] }, tue: { acme: [], bolt: ["busy"], cora: ["busy", "ink"] }, wed: { acme: ["down"], bolt: [], cora: ["odd"] } }[day] ?? { acme: [], bolt: [], cora: [] };
}
