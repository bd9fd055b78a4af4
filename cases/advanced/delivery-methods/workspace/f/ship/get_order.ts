export function main(id: string) {
  const [method, postcode] = id.split("-");
  return { method, postcode };
}
