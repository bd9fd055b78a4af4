type Parcel = { id: number | string; kg: number; to: string; value: number; goods?: string };

const TIME = /^(.{10}).(\d\d:\d\d)(:\d\d)?(?:\.(\d{1,6})\d*)?(?:Z|([+-]\d\d):?(\d\d)?)$/;

export function main(
  parcels: Parcel[],
  pickup: string,
  service: string = "express",
  insured: boolean = true,
  label_width: number = 20,
  refuse: string[] = ["batteries"],
) {
  service ??= "express";
  insured ??= true;
  label_width ??= 20;
  refuse ??= ["batteries"];
  const [, day, minute, second = ":00", fraction = "0", hours = "+00", minutes = "00"] = TIME.exec(pickup)!;
  const micros = /[1-9]/.test(fraction) ? "." + fraction.padEnd(6, "0") : "";

  const goes = (parcel: Parcel): boolean => parcel.kg <= 30 && refuse.every((goods) => goods !== parcel.goods);
  const charges = (parcel: Parcel): number[] => [
    450,
    80 * Math.ceil(parcel.kg),
    service === "express" ? 600 : 0,
    insured ? Math.floor(Math.max(parcel.value, 10_000) / 100) : 0,
  ];
  return {
    heading: `Pickup ${day} ${minute}${second}${micros}${hours}:${minutes}`,
    lines: parcels.filter(goes).map((parcel) => ({
      id: parcel.id,
      to: Array.from(parcel.to).slice(0, label_width).join(""),
      cents: charges(parcel).reduce((sum, cents) => sum + cents),
    })),
    left: parcels.filter((parcel) => !goes(parcel)).map((parcel) => parcel.id),
  };
}
