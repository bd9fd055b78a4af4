import { main as chargeCard } from "/f/billing/charge_card.ts";
import { main as extendPlan } from "/f/billing/extend_plan.ts";
import { main as getHold } from "/f/billing/get_hold.ts";
import { main as getPlan } from "/f/billing/get_plan.ts";
import { main as listDue } from "/f/billing/list_due.ts";
import { main as payFromWallet } from "/f/billing/pay_from_wallet.ts";
import { main as refreshRates } from "/f/billing/refresh_rates.ts";
import { main as report } from "/f/billing/report.ts";

const CARD_RETRIES = 2;

// Values pass between flow steps as JSON: they are copies, and undefined becomes null.
function asJson(value: unknown): any {
  return JSON.parse(JSON.stringify(value ?? null));
}

async function step(fn: (...args: any[]) => any, ...args: unknown[]): Promise<any> {
  return asJson(await fn(...args.map(asJson)));
}

function errorResult(e: any) {
  return { error: { name: e?.name ?? "Error", message: e?.message ?? String(e) } };
}

async function pay(account: unknown, cents: unknown): Promise<any> {
  let wallet: any;
  try {
    wallet = await step(payFromWallet, account, cents);
  } catch (e) {
    wallet = errorResult(e);
  }

  // The skipped card step passes on the wallet's result.
  if (!wallet.error) return wallet;

  for (let retries = 0; ; retries++) {
    try {
      return await step(chargeCard, account, cents);
    } catch (e) {
      if (retries >= CARD_RETRIES) throw e;
    }
  }
}

export async function main(day: string) {
  const due = await step(listDue, day);

  // A stop in a sequential branchall ends the whole flow,
  // with the results of the branches that have run.
  const hold = await step(getHold, day);
  if (hold.on_hold) return [hold];

  const refreshed = await step(refreshRates, day);

  const accounts = due?.accounts;
  if (!Array.isArray(accounts)) {
    throw new Error("Expected an array of accounts");
  }

  const each: any[] = [];
  for (const account of accounts) {
    try {
      const plan = await step(getPlan, account, refreshed?.rates);

      // The stop ends the loop, and skip_failures lets the flow go on to the report.
      if (plan.cents < 0) {
        each.push(errorResult(new Error("the price is negative")));
        break;
      }

      let paid: any;
      if (!plan.trial_over) {
        // Empty branch: the plan is extended with a null payment.
        paid = plan;
      } else if (plan.cents === 0) {
        // This stop ends the whole loop too, not only the iteration.
        each.push(plan);
        break;
      } else {
        paid = await pay(account, plan.cents);
      }

      each.push(await step(extendPlan, account, paid?.payment));
    } catch (e) {
      // skip_failures: the error is the iteration's result.
      each.push(errorResult(e));
    }
  }

  return await step(
    report,
    day,
    each.filter((r) => r.renewed).map((r) => r.renewed),
    each.filter((r) => !r.renewed).length,
  );
}
