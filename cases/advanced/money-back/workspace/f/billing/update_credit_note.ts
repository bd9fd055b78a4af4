export function main(id: string, fields: object) {
  return { id };
}
