export function main(project: string, id: string) {
  return { id };
}
