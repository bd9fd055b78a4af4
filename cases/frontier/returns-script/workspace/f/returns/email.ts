export async function main(id: string, reference: string | null) {
  if (id.includes("bounce")) throw new Error("the address bounces");
  return { sent: true };
}
