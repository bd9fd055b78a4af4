type Parcel = { id: number | string; kg: number; to: string; value: number; goods?: string };

// As Python prints a datetime: always with seconds, and with microseconds unless they are 0.
function printed(iso: string): string {
  const [local, offset] = iso.slice(11).replace("Z", "+00:00").split(/(?=[+-])/);
  const [clock, fraction = ""] = local.split(".");
  const micros = fraction.padEnd(6, "0").slice(0, 6);
  return `${iso.slice(0, 10)} ${clock.padEnd(8, ":00")}${Number(micros) ? `.${micros}` : ""}${offset}`;
}

export function main(
  parcels: Parcel[],
  pickup: string,
  service?: string | null,
  insured: boolean = true,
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
    if (insured) cents += Math.max(100, Math.floor(value / 100));
    lines.push({ id, to: [...to].slice(0, label_width ?? 20).join(""), cents });
  }
  return { heading: `Pickup ${printed(pickup)}`, lines, left };
}
