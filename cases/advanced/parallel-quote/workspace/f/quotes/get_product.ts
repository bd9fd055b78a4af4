export async function main(sku: string) {
  return { sku: sku === "cup" ? "mug" : sku, digital: sku === "ebook" };
}
