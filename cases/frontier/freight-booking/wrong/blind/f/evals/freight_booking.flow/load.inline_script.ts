export async function main(weights: { kg: number }[]) {
  return weights.reduce((sum, w) => sum + w.kg, 0);
}
