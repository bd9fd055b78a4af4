import * as charge_card from "/f/billing/charge_card";
import * as extend_plan from "/f/billing/extend_plan";
import * as get_hold from "/f/billing/get_hold";
import * as get_plan from "/f/billing/get_plan";
import * as list_due from "/f/billing/list_due";
import * as pay_from_wallet from "/f/billing/pay_from_wallet";
import * as refresh_rates from "/f/billing/refresh_rates";
import * as report from "/f/billing/report";

type Outcome = { value?: any; error?: Error };

async function attempt(call: () => Promise<unknown>): Promise<Outcome> {
  try {
    return { value: await call() };
  } catch (error) {
    return { error: error as Error };
  }
}

async function renew(account: string, rates: string): Promise<{ slot: any; stops: boolean }> {
  const plan = await get_plan.main(account, rates);
  if (plan.cents < 0) return { slot: { error: "the price is negative" }, stops: true };
  let payment = null;
  if (plan.trial_over && plan.cents === 0) return { slot: plan, stops: true };
  if (plan.trial_over) {
    for (const way of [pay_from_wallet, charge_card]) {
      payment ??= (await attempt(() => way.main(account, plan.cents))).value?.payment ?? null;
    }
  }
  return { slot: await extend_plan.main(account, payment), stops: false };
}

export async function main(day: string) {
  const due = await list_due.main(day);
  const prepared: any[] = [await get_hold.main(day)];
  if (prepared[0].on_hold) return prepared;
  prepared.push(await refresh_rates.main(day));
  const slots: any[] = [];
  for (const account of due.accounts) {
    const { value, error } = await attempt(() => renew(account, prepared[1].rates));
    slots.push(value?.slot ?? { error });
    if (value?.stops) break;
  }
  const renewed = slots.flatMap((slot) => (slot.renewed ? [slot.renewed] : []));
  return report.main(day, renewed, slots.length - renewed.length);
}
