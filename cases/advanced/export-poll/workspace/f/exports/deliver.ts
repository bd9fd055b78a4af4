export async function main(to: string, urls: any[], missing_from: string | null) {
  return { delivered: urls.length, to };
}
