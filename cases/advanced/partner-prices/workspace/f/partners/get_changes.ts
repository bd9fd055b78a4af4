export function main(day: string) {
  if (day === "thu") return { acme: ["mug"], bolt: ["down"], cora: [] };
  if (day === "fri") return { acme: ["busy"], bolt: ["odd"], cora: ["down"] };
  if (day === "sat") return { acme: [], bolt: [], cora: ["busy"] };
  return { mon: { acme: ["mug"], bolt: ["odd"], cora: ["pen", "ink"] }, tue: { acme: [], bolt: ["busy"], cora: ["busy", "ink"] }, wed: { acme: ["down"], bolt: [], cora: ["odd"] } }[day] ?? { acme: [], bolt: [], cora: [] };
}
