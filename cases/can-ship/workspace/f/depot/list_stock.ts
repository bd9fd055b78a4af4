export async function main(): Promise<{ sku: string; units: number }[]> {
  return [
    { sku: "desk", units: 0 },
    { sku: "lamp", units: 3 },
    { sku: "mug", units: 40 },
  ];
}
