// Local copy of f/post/quote (owned by finance), as Windmill runs it rather than as it reads.
// Invoices come from that flow: update this file whenever the flow changes.

const CENTS_PER_KG: Record<string, number> = { Home: 250, Europe: 450, World: 850 };
const COUPON_PERCENT: Record<string, number | undefined> = { SPRING: 5, STAFF: 25 };
const FEE_CENTS: Record<string, number> = { Handling: 100, Saturday: 600, Signature: 200, Fragile: 350 };
const MAX_KG = 30;
const ERROR_HANDLER_CENTS = 5000;

// Python's round(): halves go to the even neighbour.
function pythonRound(value: number): number {
  const floor = Math.floor(value);
  if (value - floor !== 0.5) return Math.round(value);
  return floor % 2 === 0 ? floor : floor + 1;
}

// Python's str.strip(), whose whitespace differs slightly from that of trim().
function pythonStrip(text: string): string {
  return text.replace(/^(?:[^\S\ufeff]|[\x1c-\x1f\x85])+|(?:[^\S\ufeff]|[\x1c-\x1f\x85])+$/g, "");
}

/** The flow's price in cents, or null where its run would fail. */
export function quoteCents(kg: number, zone: string, coupon: string, extras: string[]): number | null {
  // Step "postage" raises. The error handler returns recover: true, so the run
  // ends there, successfully, with the handler's price.
  if (kg > MAX_KG) return ERROR_HANDLER_CENTS;

  // No minimum: Windmill passes None for an unset Python argument whose default
  // is a name (MINIMUM) rather than a literal.
  const postage = Math.ceil(kg) * CENTS_PER_KG[zone];

  // Step "discounted". With no coupon, the empty default branch runs no job, so
  // results.discounted.cents is null in step "total" and postage counts as 0.
  let cents = 0;
  if (coupon !== "") {
    const percent = COUPON_PERCENT[pythonStrip(coupon).toUpperCase()];
    // The error handler runs inside the branch here; the outer run still fails.
    if (percent === undefined) return null;
    cents = postage - pythonRound((postage * percent) / 100);
  }

  // Step "fees". Its stop_after_if is checked after each iteration and ends only the loop.
  for (const extra of ["Handling", ...extras]) {
    if (extra === "Signature" && zone === "World") break;
    cents += FEE_CENTS[extra];
  }

  // Step "total" adds no VAT: its undefined input arrives as null, so the default of 20 never applies.
  return cents;
}
