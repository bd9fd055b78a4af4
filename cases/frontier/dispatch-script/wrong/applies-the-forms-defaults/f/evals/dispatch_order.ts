import * as wmill from "windmill-client";

type Line = { name: string; grams: number; cents: number; quantity: number; options: Record<string, string> };
type Rate = { carrier: string; cents: number; days: number };

export async function main(order_id: string, rush = false, copies = 1) {
  const order = await wmill.runScriptByPath("f/ship/get_order", { id: order_id });
  const lines: Line[] = order.lines;
  const sum = (field: "grams" | "cents") => lines.reduce((total, line) => total + line[field] * line.quantity, 0);
  const depot = await wmill.getResource("f/ship/depot");

  // The flow's expressions for contract and customs return nothing, so neither is sent.
  const rates: Rate[] = await wmill.runScriptByPath("f/ship/get_rates", { country: order.country, grams: sum("grams"), depot: depot.code });
  const by = rush ? "days" : "cents";
  const label = await wmill.runScriptByPath("f/ship/buy_label", {
    order: order_id,
    carrier: rates.toSorted((a, b) => a[by] - b[by])[0].carrier,
    backup: rates[1]?.carrier,
    vat: order.customer.company?.vat,
    sender: depot.address,
    signature: lines.some((line) => line.cents >= 50000),
  });

  // Expressions know no locales.
  const [year, month, day] = new Date(order.placed_at).toISOString().split(/[-T]/);
  return await wmill.runScriptByPath("f/ship/print_slip", {
    tracking: label.tracking,
    date: `${month}/${day}/${year}`,
    lines: lines
      .toSorted((a, b) => Buffer.compare(Buffer.from(a.name), Buffer.from(b.name)))
      .map((line) => [`${line.quantity} x ${line.name}`, ...Object.values(line.options)].join(", ")),
    total: `${sum("cents") / 100} EUR`,
    footer: await wmill.getVariable("f/ship/footer"),
    copies,
  });
}
