export function main(id: string, notify = true) {
  if (id === "stuck") throw new Error("the subscription is locked");
  return { id };
}
