export async function main(van: string, route: string | null, count: number | null, degrees: number | null) {
  return { van, route, count, degrees };
}
