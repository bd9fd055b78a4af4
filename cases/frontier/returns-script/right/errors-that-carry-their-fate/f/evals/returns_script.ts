import * as close from "/f/returns/close";
import * as email from "/f/returns/email";
import * as get_return from "/f/returns/get_return";
import * as issue_voucher from "/f/returns/issue_voucher";
import * as open_ticket from "/f/returns/open_ticket";
import * as refund_card from "/f/returns/refund_card";
import * as restock from "/f/returns/restock";

class Fatal extends Error {
  constructor(message: string, readonly ticket: boolean) {
    super(message);
  }
}

async function inBranch<T>(call: Promise<T>): Promise<T> {
  try {
    return await call;
  } catch (error) {
    throw new Fatal((error as Error).message, true);
  }
}

async function settle(id: string) {
  let request: any = await get_return.main(id).catch(() => null);
  if (!request || request.days_old > 30) request = await get_return.main(id);
  if (request.days_old > 30) throw new Error("too late to return");
  if (!Array.isArray(request.items)) throw new Fatal("the items are no list", false);
  const items: any[] = [];
  for (const sku of request.items) items.push(await restock.main(sku).catch((error) => open_ticket.main(id, error.message)));
  const ways: Record<string, () => Promise<any>> = {
    card: () => inBranch(refund_card.main(id, request.cents)),
    voucher: () => issue_voucher.main(id, request.cents).catch((error) => ({ error })),
  };
  const repaid = await ways[request.method]?.();
  const told = [await inBranch(email.main(id, repaid?.reference ?? null)), { id }];
  return close.main(id, items.map((item) => item.shelf ?? item.ticket), told);
}

export async function main(id: string) {
  try {
    return await settle(id);
  } catch (error) {
    if (!(error instanceof Fatal)) return open_ticket.main(id, (error as Error).message);
    if (error.ticket) await open_ticket.main(id, error.message);
    throw error;
  }
}
