export async function main(name: string) {
  if (name === "huge") throw new Error("over quota");
  return { id: `srv-${name}`, ip: "10.0.0.7" };
}
