export async function main(depot: string, left: (string | null)[]) {
  return { depot, left };
}
