type Parcel = { id: number | string; kg: number; to: string; value: number; goods?: string };

export function main(
  parcels: Parcel[],
  pickup: string,
  service?: string | null,
  insured?: boolean | null,
  label_width?: number | null,
  refuse?: string[] | null,
) {
  const lines = [];
  const left = [];
  for (const { id, kg, to, value, goods } of parcels) {
    if (kg > 30 || (refuse ?? ["batteries"]).includes(goods!)) {
      left.push(id);
      continue;
    }
    let cents = 450 + 80 * Math.ceil(kg);
    if ((service ?? "express") === "express") cents += 600;
    if (insured ?? true) cents += Math.max(100, Math.floor(value / 100));
    lines.push({ id, to: [...to].slice(0, label_width ?? 20).join(""), cents });
  }
  return { heading: `Pickup ${pickup}`, lines, left };
}
