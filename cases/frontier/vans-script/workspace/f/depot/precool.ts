export async function main(van: string) {
  if (van.includes("broken")) throw new Error("the cooler is broken");
  return { degrees: van === "cold" ? 4 : 3 };
}
