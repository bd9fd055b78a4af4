export function main(id: string) {
  throw new Error("this kind of refund is retired");
}
