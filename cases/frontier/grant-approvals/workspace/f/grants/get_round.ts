export async function main(id: string) {
  return { budget: 1000, applications: id === "spring" ? ["a400", "b500", "c300", "d200"] : id === "summer" ? ["e700", "f200"] : [] };
}
