import { main as convert } from "/f/market/convert.ts";
import { main as freeze } from "/f/market/freeze.ts";
import { main as getBalance } from "/f/market/get_balance.ts";
import { main as listSellers } from "/f/market/list_sellers.ts";
import { main as page } from "/f/market/page.ts";
import { main as postSummary } from "/f/market/post_summary.ts";
import { main as screen } from "/f/market/screen.ts";
import { main as transfer } from "/f/market/transfer.ts";

const SCREEN_RETRIES = 1;
const TRANSFER_RETRIES = 2;

// Call a script as a job would: its result goes through JSON, undefined becoming null.
async function run(script: (...args: any[]) => any, ...args: any[]): Promise<any> {
  const result = await script(...args);
  return JSON.parse(JSON.stringify(result ?? null, (_k, v) => (v === undefined ? null : v)));
}

// The steps of f/market/pay_seller.
async function paySellerSteps(seller: any, currency: any): Promise<any> {
  const balance = await run(getBalance, seller);
  if (balance.cents < 1000) return balance;

  let converted: any;
  if (currency !== "EUR") {
    try {
      converted = await run(convert, seller, balance.cents, currency);
    } catch (e) {
      converted = { error: { message: String(e) } };
    }
  }

  // A flow has one retry counter, which is only reset when a step succeeds.
  let retriesUsed = 0;

  // "The seller is listed" counts as a failure of the step: it is retried,
  // and then continue_on_error moves on to the transfer.
  while (true) {
    let cleared: boolean;
    try {
      cleared = !(await run(screen, seller)).listed;
    } catch {
      cleared = false;
    }
    if (cleared) {
      retriesUsed = 0;
      break;
    }
    if (retriesUsed >= SCREEN_RETRIES) break;
    retriesUsed++;
  }

  // If the inputs cannot be evaluated, the first attempt fails without running
  // the script, and the retries reuse that attempt's empty arguments.
  let args: any[];
  try {
    const amount = currency === "EUR" ? balance.cents : converted.quote.amount;
    args = [seller, amount ?? null];
  } catch {
    args = [undefined, undefined];
    retriesUsed++;
  }

  while (true) {
    try {
      return await run(transfer, ...args);
    } catch (e) {
      if (retriesUsed >= TRANSFER_RETRIES) throw e;
      retriesUsed++;
    }
  }
}

// f/market/pay_seller with its error handler, which does not recover.
async function paySeller(seller: any, currency: any): Promise<any> {
  try {
    return await paySellerSteps(seller, currency);
  } catch (e) {
    await run(freeze, seller);
    throw e;
  }
}

// The error handler of f/market/pay_sellers. On recovery, its result is the result.
async function handleFailure(week: number, seller: any): Promise<any> {
  const result = await run(page, week, seller);
  if (result?.recover !== true) {
    throw new Error(`Payouts for week ${week} failed and were not recovered`);
  }
  return result;
}

export async function main(week: number) {
  let list: any;
  try {
    list = await run(listSellers, week);
  } catch {
    return await handleFailure(week, null);
  }

  // An iterator that is not an array fails the run without the error handler.
  const sellers = list?.sellers;
  if (!Array.isArray(sellers)) {
    throw new Error("Expected an array value in the iterator expression");
  }

  // The loop is parallel, so every seller is taken whatever happens to the others.
  // The error handler runs inside the iteration that failed.
  const each: any[] = [];
  const unrecovered: string[] = [];
  for (const item of sellers) {
    const seller = item?.id ?? null;
    try {
      each.push(await paySeller(seller, item?.currency ?? null));
    } catch {
      try {
        each.push(await handleFailure(week, seller));
      } catch (e) {
        unrecovered.push(`${seller}: ${String(e)}`);
      }
    }
  }
  if (unrecovered.length > 0) {
    throw new Error(`Payouts failed: ${unrecovered.join("; ")}`);
  }

  // stop_after_all_iters_if is not evaluated for a loop with no iterations.
  if (each.length > 0 && !each.some((r) => r.paid)) return each;

  try {
    return await run(postSummary, week, each.map((r) => (r.error ? null : r)));
  } catch {
    return await handleFailure(week, null);
  }
}
