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
  // In a flow with an error handler, a stop with an error is a failure like any other, so it is retried and tolerated.
  const isClear = () => screen(seller).then((r) => !r.listed, () => false);
  const screened = (await isClear()) || (await isClear());
  // The flow has one count of retries, and only a success clears it.
  // An input that throws uses up a try too, and the retries then run with no arguments.
  for (let retries = (screened ? 2 : 1) - (amount === null ? 1 : 0); ; retries--) {
    try {
      return await (amount === null ? transfer(null as never, null as never) : transfer(seller, amount));
    } catch (error) {
      if (retries === 0) throw error;
    }
  }
}

export async function main(week: number) {
  const { sellers } = await listSellers(week);
  // An iterator that is no list ends the flow without its error handler.
  if (!sellers) throw new Error("the week is not closed");
  const outcomes: any[] = [];
  for (const { id, currency } of sellers) {
    try {
      outcomes.push(await paySeller(id, currency));
    } catch {
      // Both error handlers run. In a parallel loop, the outer one's `recover` saves the iteration.
      await freeze(id);
      outcomes.push(await page(week, id));
    }
  }
  // The stop is not evaluated for an empty loop.
  if (outcomes.length > 0 && !outcomes.some((outcome) => outcome.paid)) return outcomes;
  return postSummary(week, outcomes);
}
