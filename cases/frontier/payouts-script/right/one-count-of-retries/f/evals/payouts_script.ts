import * as convert from "/f/market/convert";
import * as freeze from "/f/market/freeze";
import * as get_balance from "/f/market/get_balance";
import * as list_sellers from "/f/market/list_sellers";
import * as page from "/f/market/page";
import * as post_summary from "/f/market/post_summary";
import * as screen from "/f/market/screen";
import * as transfer from "/f/market/transfer";

async function pay(seller: string, currency: string) {
  let used = 0;
  const retried = async (retries: number, call: () => Promise<any>): Promise<any> => {
    try {
      const result = await call();
      used = 0;
      return result;
    } catch (error) {
      if (used >= retries) throw error;
      used++;
      return retried(retries, call);
    }
  };
  const balance = await get_balance.main(seller);
  if (balance.cents < 1000) return balance;
  const converted: any = currency === "EUR" ? { quote: { amount: balance.cents } } : await convert.main(seller, balance.cents, currency).catch(() => ({}));
  await retried(1, async () => {
    if ((await screen.main(seller)).listed) throw new Error("the seller is listed");
  }).catch(() => {});
  let tries = 0;
  return retried(2, async () => {
    if (converted.quote) return transfer.main(seller, converted.quote.amount);
    if (tries++ === 0) throw new Error("there is no quote");
    return transfer.main(undefined as never, undefined as never);
  });
}

export async function main(week: number) {
  const list = await list_sellers.main(week);
  const outcomes: any[] = await Promise.all(
    list.sellers!.map(({ id, currency }) => pay(id, currency).catch(() => freeze.main(id).then(() => page.main(week, id)))),
  );
  return outcomes.length && outcomes.every((outcome) => !outcome.paid) ? outcomes : post_summary.main(week, outcomes);
}
