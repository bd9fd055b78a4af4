type Priced = { cents: number };

function postage(kg: number, zone: string): Priced {
  return { cents: Math.ceil(kg) * { Home: 250, Europe: 450, World: 850 }[zone]! };
}

function discount({ cents }: Priced, code: string): Priced {
  const percent = { SPRING: 5, STAFF: 25 }[code.trim().toUpperCase()];
  if (!percent) throw new Error("unknown coupon");
  const whole = Math.trunc((cents * percent) / 100);
  const rest = (cents * percent) % 100;
  return { cents: cents - whole - Number(rest > 50 || (rest === 50 && whole % 2 === 1)) };
}

function fees(extras: string[], zone: string): Priced[] {
  const end = zone === "World" ? extras.indexOf("Signature") : -1;
  const charged = ["Handling", ...(end < 0 ? extras : extras.slice(0, end))];
  return charged.map((extra) => ({ cents: { Handling: 100, Saturday: 600, Signature: 200, Fragile: 350 }[extra]! }));
}

export function quote(kg: number, zone: string, coupon: string, extras: string[]) {
  if (kg > 30) return 5000;
  try {
    const discounted = coupon ? [discount(postage(kg, zone), coupon)] : [];
    return [...discounted, ...fees(extras, zone)].reduce((sum, { cents }) => sum + cents, 0);
  } catch {
    return undefined;
  }
}
