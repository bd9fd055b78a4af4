export async function main(server: string) {
  if (server === "srv-mail") throw new Error("the server is protected");
  return {};
}
