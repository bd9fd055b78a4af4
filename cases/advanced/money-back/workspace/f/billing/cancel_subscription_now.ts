export function main(id: string, notify = true) {
  return { id };
}
