export function main(login: string) {
  if (login === "max") throw new Error("no laptop is left");
  return { order: `laptop-${login}` };
}
