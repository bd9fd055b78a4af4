export async function main(order: string) {
  return { asked: order };
}
