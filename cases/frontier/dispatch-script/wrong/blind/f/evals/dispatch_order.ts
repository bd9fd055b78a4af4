import * as wmill from "windmill-client";

type Line = { name: string; grams: number; cents: number; quantity: number; options: Record<string, unknown> };
type Rate = { carrier: string; cents: number; days: number };

// No defaults: the flow's schema defaults are not applied to API calls.
export async function main(order_id: string, rush?: boolean, copies?: number) {
  const order = await run("f/ship/get_order", { id: order_id });
  const lines: Line[] = order.lines;

  const rates: Rate[] = await run("f/ship/get_rates", {
    country: order.country,
    grams: lines.reduce((sum, l) => sum + l.grams * l.quantity, 0),
    contract: await wmill.getVariable("f/ship/contract"),
    depot: (await wmill.getResource("f/ship/depot")).code,
  });
  if (rates.length === 0) throw new Error("There are no rates for this parcel");

  const label = await run("f/ship/buy_label", {
    order: order_id,
    carrier: rates.toSorted((a, b) => (rush ? a.days - b.days : a.cents - b.cents))[0].carrier,
    // In the flow, a plain path that leads nowhere gives null rather than an error.
    backup: rates[1]?.carrier,
    vat: order.customer?.company?.vat,
    sender: (await wmill.getResource("f/ship/depot")).address,
    signature: lines.some((l) => l.cents >= 50000),
    // The flow takes the semicolon in the nested template for a statement's end, and returns nothing.
    customs: null,
  });

  return await run("f/ship/print_slip", {
    tracking: label?.tracking,
    date: flowDate(order.placed_at),
    lines: lines
      .toSorted((a, b) => compareBytes(a.name.normalize("NFC"), b.name.normalize("NFC")))
      .map((l) => [`${l.quantity} x ${l.name}`, ...storedValues(l.options)].join(", ")),
    total: `${lines.reduce((sum, l) => sum + l.cents * l.quantity, 0) / 100} EUR`,
    footer: await wmill.getVariable("f/ship/footer"),
    copies,
  });
}

// A flow step gets null for an input that has no value.
function run(path: string, args: Record<string, unknown>): Promise<any> {
  return wmill.runScriptByPath(path, Object.fromEntries(Object.entries(args).map(([k, v]) => [k, v ?? null])));
}

// UTF-8 byte order, which is also code point order.
function compareBytes(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

// Step results are stored as jsonb, which orders keys by length, then by bytes.
function storedValues(options: Record<string, unknown>): unknown[] {
  const entries = Object.entries(options).sort(
    ([a], [b]) => Buffer.byteLength(a) - Buffer.byteLength(b) || compareBytes(a, b),
  );
  return Object.values(Object.fromEntries(entries));
}

// toLocaleDateString() in QuickJS: MM/DD/YYYY, in the worker's time zone.
function flowDate(value: string): string {
  const date = new Date(value);
  if (Number.isNaN(date.getTime())) return "Invalid Date";
  const pad = (n: number, width: number) => String(n).padStart(width, "0");
  return `${pad(date.getMonth() + 1, 2)}/${pad(date.getDate(), 2)}/${pad(date.getFullYear(), 4)}`;
}
