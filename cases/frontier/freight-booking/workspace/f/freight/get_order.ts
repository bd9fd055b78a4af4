export async function main(id: string) {
  if (id === "heavy") return { customer: "leeds", pallets: ["p9", "p1"], abroad: false, cents: 100 };
  if (id === "bulk") return { customer: "leeds", pallets: ["p1", "p2", "p3", "p4"], abroad: false, cents: 100 };
  const big = id === "export";
  return { customer: big ? "oslo" : "leeds", pallets: big ? ["p1", "p2"] : ["p1"], abroad: big, cents: big ? 1000001 : 1000000 };
}
