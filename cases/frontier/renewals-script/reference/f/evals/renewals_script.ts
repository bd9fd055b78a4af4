import { main as chargeCard } from "/f/billing/charge_card";
import { main as extendPlan } from "/f/billing/extend_plan";
import { main as getHold } from "/f/billing/get_hold";
import { main as getPlan } from "/f/billing/get_plan";
import { main as listDue } from "/f/billing/list_due";
import { main as payFromWallet } from "/f/billing/pay_from_wallet";
import { main as refreshRates } from "/f/billing/refresh_rates";
import { main as report } from "/f/billing/report";

export async function main(day: string) {
  const { accounts } = await listDue(day);
  // A stop in one of several branches that run in turn ends the whole flow, with the results of the branches so far.
  const hold = await getHold(day);
  if (hold.on_hold) return [hold];
  const { rates } = await refreshRates(day);

  const renewed: string[] = [];
  let others = 0;
  for (const account of accounts) {
    const plan = await getPlan(account, rates).catch(() => null);
    if (!plan) {
      others++;
      continue;
    }
    // A stop leaves the loop, and not just this iteration. The loop skips failures, so one with an error does no more.
    if (plan.cents < 0 || (plan.trial_over && plan.cents === 0)) {
      others++;
      break;
    }
    let paid: { payment: string } | null = null;
    if (plan.trial_over) {
      // The card's skip_if is asked again before its retry, and then holds, so a declined card is passed over.
      paid = await payFromWallet(account, plan.cents)
        .catch(() => chargeCard(account, plan.cents))
        .catch(() => null);
    }
    try {
      renewed.push((await extendPlan(account, paid?.payment ?? null)).renewed);
    } catch {
      others++;
    }
  }
  return report(day, renewed, others);
}
