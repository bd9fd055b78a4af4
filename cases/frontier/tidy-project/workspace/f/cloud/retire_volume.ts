export function main(project: string, id: string) {
  if (id === "stuck") throw new Error("it is locked");
  return { id };
}
