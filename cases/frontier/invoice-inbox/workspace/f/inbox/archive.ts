export async function main(mail: string, entry: string | null) {
  if (mail === "pinned") throw new Error("the mail is pinned");
  return { archived: mail };
}
