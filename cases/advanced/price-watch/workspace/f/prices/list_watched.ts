export async function main(user: string) {
  const lists: Record<string, string[]> = {
    ann: ["fax", "mug", "pen", "ink", "cap", "hat", "bag", "toy"],
    bo: ["tin", "jar", "fax", "mat", "cup", "box"],
    gil: ["box", "fax"],
    hal: ["lamp", "box"],
    flo: ["mop"],
    eve: ["box", "rug", "pad"],
    cy: ["mug", "lamp", "cap"],
  };
  return (lists[user] ?? []).map((sku) => ({ sku, cents: 1000 }));
}
