export async function main(role: string, user: string) {
  if (user === "temp" && role === "director") throw new Error("this user has no director");
  if (user === "root" && role === "manager") throw new Error("this user has no manager");
  return { notified: role };
}
