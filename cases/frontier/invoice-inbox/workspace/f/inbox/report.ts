export async function main(archived: string[]) {
  if (archived.includes("last")) throw new Error("the report was not sent");
  return { archived };
}
