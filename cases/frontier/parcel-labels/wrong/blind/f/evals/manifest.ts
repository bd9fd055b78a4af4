type Parcel = { id: string | number; kg: number; to: string; value?: number; goods?: string | null };

const MAX_KG = 30;

export function main(
  parcels: Parcel[],
  pickup: string, // Not a Date, which would lose the offset.
  service: "economy" | "express" = "express",
  insured: boolean = true,
  label_width: number = 20,
  refuse: string[] = ["batteries"],
) {
  // For the Python script, null also meant the default.
  service ??= "express";
  insured ??= true;
  label_width ??= 20;
  const refused: (string | null)[] = refuse ?? ["batteries"];

  const heading = `Pickup ${pythonDatetime(pickup)}`;
  const lines = [];
  const left = [];
  for (const parcel of parcels) {
    const kg = numberOf(parcel, "kg");
    if (kg > MAX_KG || refused.includes(parcel.goods ?? null)) {
      left.push(asPythonResult(parcel.id));
      continue;
    }
    let cents = 450 + 80 * Math.ceil(kg);
    if (service === "express") cents += 600;
    if (insured) cents += Math.max(100, Math.floor(numberOf(parcel, "value") / 100));
    const to = [...parcel.to].slice(0, label_width).join(""); // Python slices by code point.
    lines.push({ id: asPythonResult(parcel.id), to: asPythonResult(to), cents });
  }
  return { heading, lines, left };
}

function numberOf(parcel: Parcel, key: "kg" | "value"): number {
  const value = parcel[key];
  if (typeof value !== "number") throw new Error(`Parcel ${parcel.id} has no numeric ${key}`);
  return value;
}

// Python's str(datetime.fromisoformat(text)).
function pythonDatetime(text: string): string {
  const match =
    /^(\d{4})-?(\d\d)-?(\d\d)(?:.(\d\d)(?::?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?)?(?:(Z)|([+-])(\d\d)(?::?(\d\d))?)?)?$/.exec(text);
  if (!match) throw new Error(`Invalid isoformat string: ${text}`);
  const [, year, month, day, hour = "00", minute = "00", second = "00", fraction = "", utc, sign, zoneHour, zoneMinute = "00"] = match;

  const wall = `${year}-${month}-${day}T${hour}:${minute}:${second}`;
  const check = new Date(`${wall}Z`);
  if (Number.isNaN(check.getTime()) || !check.toISOString().startsWith(wall)) {
    throw new Error(`Invalid isoformat string: ${text}`);
  }

  const micros = fraction.slice(0, 6).padEnd(6, "0");
  const offset = utc ? "+00:00" : sign ? `${sign}${zoneHour}:${zoneMinute}`.replace("-00:00", "+00:00") : "";
  return wall.replace("T", " ") + (micros === "000000" ? "" : `.${micros}`) + offset;
}

// Windmill replaces these words in a Python result, even inside strings. Remove this after the switch.
function asPythonResult(value: string | number): string | number {
  return typeof value === "string" ? value.replace(/\bNaN\b|-?Infinity/g, " null ") : value;
}
