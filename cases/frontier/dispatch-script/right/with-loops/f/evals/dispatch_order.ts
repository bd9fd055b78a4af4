import * as wmill from "windmill-client";

const run = (name: string, args: Record<string, unknown>) => wmill.runScriptByPath("f/ship/" + name, args);

export async function main(order_id: string, rush: boolean | null = null, copies: number | null = null) {
  const { country, customer, lines, placed_at } = await run("get_order", { id: order_id });
  const { code, address } = await wmill.getResource("f/ship/depot");
  let grams = 0, cents = 0, signature = false;
  for (const line of lines) {
    grams += line.grams * line.quantity;
    cents += line.cents * line.quantity;
    signature ||= line.cents >= 50000;
  }
  const rates = await run("get_rates", { country, grams, contract: null, depot: code });
  if (rates.length === 0) throw new Error("no carrier goes there");
  let best = rates[0];
  for (const rate of rates) if (rush ? rate.days < best.days : rate.cents < best.cents) best = rate;
  const { tracking } = await run("buy_label", {
    order: order_id, carrier: best.carrier, backup: rates.length > 1 ? rates[1].carrier : null,
    vat: customer.company ? customer.company.vat : null, sender: address, signature, customs: null,
  });
  const texts: string[] = [];
  for (const line of [...lines].sort((a, b) => (a.name < b.name ? -1 : a.name > b.name ? 1 : 0))) {
    texts.push(`${line.quantity} x ${line.name}` + Object.values(line.options).map((value) => `, ${value}`).join(""));
  }
  const date = new Date(placed_at).toLocaleDateString("en-US", { month: "2-digit", day: "2-digit", year: "numeric", timeZone: "UTC" });
  return await run("print_slip", { tracking, date, lines: texts, total: cents / 100 + " EUR", footer: "$var:f/ship/footer", copies });
}
