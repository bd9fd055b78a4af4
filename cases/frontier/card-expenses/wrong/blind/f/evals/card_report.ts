type Row = {
  cents: number;
  merchant?: string;
  category?: string;
  receipt?: any;
};

const RECEIPT_FROM = 5000;
const DEFAULT_TOP = 3;
const ACCOUNTS = new Map<unknown, number>([
  ["travel", 6600],
  ["meals", 6640],
  ["software", 6495],
]);

// What Python's str.strip() removes, which differs slightly from trim().
const SPACE =
  "[\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000]";
const OUTER_SPACE = new RegExp(`^${SPACE}+|${SPACE}+$`, "g");

// Python's truthiness: empty lists and dicts are false.
function truthy(value: unknown): boolean {
  if (value !== null && typeof value === "object") {
    return Object.keys(value).length > 0;
  }
  return Boolean(value);
}

function book(row: Row) {
  if (typeof row.merchant !== "string") {
    throw new Error("A charge has no merchant");
  }
  const account = ACCOUNTS.get(row.category);
  if (account === undefined) {
    throw new Error(`No account for category ${JSON.stringify(row.category)}`);
  }

  let receipt = "not needed";
  if (row.cents >= RECEIPT_FROM) {
    receipt = truthy(row.receipt) ? "ok" : "missing";
  }

  return {
    merchant: row.merchant.replace(OUTER_SPACE, ""),
    account,
    cents: row.cents,
    receipt,
  };
}

export async function main(rows: any[], budget?: number, top?: number) {
  if (rows.some((row) => typeof row?.cents !== "number")) {
    throw new Error("Every row needs a number in cents");
  }
  const charges: Row[] = rows.filter((row) => row.cents > 0);
  const refunds: Row[] = rows.filter((row) => row.cents < 0);

  // As in the flow, a charge that cannot be booked fails the whole run.
  const lines = charges.map(book);

  if (budget) {
    const spent = charges.reduce((sum, row) => sum + row.cents, 0);
    if (spent > budget) {
      throw new Error(`Over budget: spent ${spent} of ${budget} cents`);
    }
  }

  return {
    heading: `${charges.length} charges, ${refunds.length} refunds`,
    unbooked: 0,
    largest: [...lines]
      .sort((a, b) => b.cents - a.cents)
      .slice(0, top ?? DEFAULT_TOP),
    chase: lines
      .filter((line) => line.receipt === "missing")
      .map((line) => line.merchant),
  };
}
