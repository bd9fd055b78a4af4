import { main as convert } from "/f/market/convert";
import { main as freeze } from "/f/market/freeze";
import { main as getBalance } from "/f/market/get_balance";
import { main as listSellers } from "/f/market/list_sellers";
import { main as page } from "/f/market/page";
import { main as postSummary } from "/f/market/post_summary";
import { main as screen } from "/f/market/screen";
import { main as transfer } from "/f/market/transfer";

async function paySeller(seller: string, currency: string) {
  const balance = await getBalance(seller);
  if (balance.cents < 1000) return balance;
  const amount = currency === "EUR" ? balance.cents : await convert(seller, balance.cents, currency).then((r) => r.quote.amount, () => null);
  const isClear = () => screen(seller).then((r) => !r.listed, () => false);
  const screened = (await isClear()) || (await isClear());
  for (let retries = 2 - (amount === null ? 1 : 0); ; retries--) {
    try {
      return await (amount === null ? transfer(null as never, null as never) : transfer(seller, amount));
    } catch (error) {
      if (retries === 0) throw error;
    }
  }
}

export async function main(week: number) {
  const { sellers } = await listSellers(week);
  if (!sellers) throw new Error("the week is not closed");
  const outcomes: any[] = [];
  for (const { id, currency } of sellers) {
    try {
      outcomes.push(await paySeller(id, currency));
    } catch {
      await freeze(id);
      outcomes.push(await page(week, id));
    }
  }
  if (outcomes.length > 0 && !outcomes.some((outcome) => outcome.paid)) return outcomes;
  return postSummary(week, outcomes);
}
