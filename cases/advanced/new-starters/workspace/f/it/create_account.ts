export function main(name: string) {
  if (name === "Root") throw new Error("the name is reserved");
  return { login: name.toLowerCase(), existed: name === "Olga" };
}
