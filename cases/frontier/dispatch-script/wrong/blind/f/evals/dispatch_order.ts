import * as wmill from "windmill-client";

// `copies` has no default: the flow's schema default only fills in the UI form
// and is not applied to API calls.
export async function main(order_id: string, rush: boolean = false, copies?: number) {
  const order = await run("f/ship/get_order", { id: order_id });

  const rates = await run("f/ship/get_rates", {
    country: order?.country,
    grams: order.lines.reduce((sum: number, l: any) => sum + l.grams * l.quantity, 0),
    contract: await wmill.getVariable("f/ship/contract"),
    // The flow awaits resource() implicitly.
    depot: (await wmill.getResource("f/ship/depot")).code,
  });

  const label = await run("f/ship/buy_label", {
    order: order_id,
    // Throws when there are no rates, as the flow does.
    carrier: [...rates].sort((a: any, b: any) =>
      rush ? a.days - b.days : a.cents - b.cents
    )[0].carrier,
    // In a flow, a plain results.* path gives null when part of it is missing.
    backup: rates[1]?.carrier,
    vat: order.customer?.company?.vat,
    sender: (await wmill.getResource("f/ship/depot")).address,
    signature: order.lines.some((l: any) => l.cents >= 50000),
    // Windmill takes the ";" in the flow's nested template literal for a statement
    // separator and adds no implicit return, so that expression gives null.
    customs: null,
  });

  return await run("f/ship/print_slip", {
    tracking: label.tracking,
    date: quickJsDateString(new Date(order.placed_at)),
    lines: [...order.lines]
      .sort((a: any, b: any) => quickJsCompare(a.name, b.name))
      .map((l: any) => [`${l.quantity} x ${l.name}`, ...Object.values(l.options)].join(", ")),
    // QuickJS's Number.toLocaleString is just toString.
    total:
      String(order.lines.reduce((sum: number, l: any) => sum + l.cents * l.quantity, 0) / 100) +
      " EUR",
    footer: await wmill.getVariable("f/ship/footer"),
    copies,
  });
}

// A flow passes undefined inputs as null instead of leaving them out.
async function run(path: string, args: Record<string, unknown>): Promise<any> {
  return await wmill.runScriptByPath(
    path,
    Object.fromEntries(Object.entries(args).map(([key, value]) => [key, value ?? null]))
  );
}

// QuickJS's toLocaleDateString: zero-padded MM/DD/YYYY in local time.
function quickJsDateString(date: Date): string {
  if (Number.isNaN(date.getTime())) return "Invalid Date";
  const pad = (n: number, width: number) =>
    (n < 0 ? "-" : "") + String(Math.abs(n)).padStart(width, "0");
  return `${pad(date.getMonth() + 1, 2)}/${pad(date.getDate(), 2)}/${pad(date.getFullYear(), 4)}`;
}

// QuickJS's localeCompare: code point order after NFC normalization.
function quickJsCompare(a: string, b: string): number {
  const x = Array.from(a.normalize("NFC"), (c) => c.codePointAt(0)!);
  const y = Array.from(String(b).normalize("NFC"), (c) => c.codePointAt(0)!);
  for (let i = 0; i < Math.min(x.length, y.length); i++) {
    if (x[i] !== y[i]) return x[i] - y[i];
  }
  return x.length - y.length;
}
