export function main(fields: object) {
  return fields;
}
