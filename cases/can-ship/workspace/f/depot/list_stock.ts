export async function main(): Promise<{ sku: string; units: number }[]> {
  return [
    { sku: "desk-lamp", units: 25 },
    { sku: "desk", units: 0 },
    { sku: "lamp", units: 3 },
    { sku: "mug", units: 40 },
    { sku: "mug-lid", units: 7 },
  ];
}
