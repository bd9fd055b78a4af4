export async function main(order: string) {
  if (order === "disputed" || order === "fragile") throw new Error("not insurable");
  return { id: `pol-${order}`, premium: 500 };
}
