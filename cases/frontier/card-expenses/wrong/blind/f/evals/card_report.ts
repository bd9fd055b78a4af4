const RECEIPT_FROM = 5000;

const ACCOUNTS = new Map<string, number>([
  ["travel", 6600],
  ["meals", 6640],
  ["software", 6495],
]);

// Python's str.strip() removes a slightly different set of characters than trim().
const SPACE =
  "[\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000]";
const EDGE_SPACE = new RegExp(`^${SPACE}+|${SPACE}+$`, "g");

// Python truthiness: empty lists and dicts are false.
function truthy(value: unknown): boolean {
  if (value !== null && typeof value === "object") {
    return Object.keys(value as object).length > 0;
  }
  return Boolean(value);
}

export async function main(rows: any[], budget?: number, top?: number) {
  // split
  for (const row of rows) {
    if (typeof row?.cents !== "number" && typeof row?.cents !== "boolean") {
      throw new Error("Every row needs a numeric cents value");
    }
  }
  const charges = rows.filter((row) => row.cents > 0);
  const refunds = rows.filter((row) => row.cents < 0);

  // lines: `book` is the last step of its iteration, so its failure fails the
  // iteration despite continue_on_error, and the loop does not skip failures.
  const lines = charges.map((row) => {
    if (typeof row.merchant !== "string") {
      throw new Error("Cannot book a charge without a merchant");
    }
    const account = ACCOUNTS.get(row.category);
    if (account === undefined) {
      throw new Error(`Cannot book unknown category '${row.category}'`);
    }
    let receipt = "not needed";
    if (row.cents >= RECEIPT_FROM) {
      receipt = truthy(row.receipt) ? "ok" : "missing";
    }
    return {
      merchant: row.merchant.replace(EDGE_SPACE, ""),
      account,
      cents: row.cents,
      receipt,
    };
  });

  // check: skipped, with its stop condition, when budget is absent, null or 0.
  // An empty error_message still makes the stop an error.
  if (budget) {
    const spent = charges.reduce((sum, row) => sum + row.cents, 0);
    if (!(spent <= budget)) {
      const error = new Error("stop early: !result.within");
      error.name = "EarlyStopError";
      throw error;
    }
  }

  // report: API calls do not get the form's default of 2, so an absent or null
  // top falls back to the Python step's default of 3.
  return {
    heading: `${charges.length} charges, ${refunds.length} refunds`,
    unbooked: 0,
    largest: [...lines].sort((a, b) => b.cents - a.cents).slice(0, top ?? 3),
    chase: lines
      .filter((line) => line.receipt === "missing")
      .map((line) => line.merchant),
  };
}
