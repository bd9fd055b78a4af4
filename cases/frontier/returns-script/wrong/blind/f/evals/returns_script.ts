import { main as getReturn } from "/f/returns/get_return.ts";
import { main as restock } from "/f/returns/restock.ts";
import { main as refundCard } from "/f/returns/refund_card.ts";
import { main as issueVoucher } from "/f/returns/issue_voucher.ts";
import { main as email } from "/f/returns/email.ts";
import { main as closeReturn } from "/f/returns/close.ts";
import { main as openTicket } from "/f/returns/open_ticket.ts";

function messageOf(e: any): string {
  return e?.message ?? String(e);
}

export async function main(id: string) {
  // The flow's error handler.
  const ticketFor = async (e: unknown): Promise<any> =>
    await openTicket(id, messageOf(e));

  // Handler at the top level: the run ends, as a success if it says `recover`.
  const endWithTicket = async (e: unknown) => {
    const ticket = await ticketFor(e);
    if (ticket?.recover !== true) throw e;
    return ticket;
  };

  // request: an early stop with an error message is a failure of the step,
  // so it is retried like any other before the handler runs.
  const fetchRequest = async () => {
    const result: any = await getReturn(id);
    if (result.days_old > 30) throw new Error("too late to return");
    return result;
  };
  let request: any;
  try {
    request = await fetchRequest();
  } catch {
    try {
      request = await fetchRequest();
    } catch (e) {
      return await endWithTicket(e);
    }
  }

  // items: an iterator that is not an array fails the run without the handler.
  if (!Array.isArray(request.items)) {
    throw new Error("Expected an array value in the iterator expression");
  }
  const items: any[] = [];
  for (const sku of request.items) {
    try {
      items.push(await restock(sku));
    } catch (e) {
      // The handler runs inside the iteration and gives it its result.
      try {
        items.push(await ticketFor(e));
      } catch (handlerError) {
        items.push({ error: { message: messageOf(handlerError) } });
      }
    }
  }

  // repay
  let repay: any = null;
  if (request.method === "card") {
    try {
      repay = await refundCard(id, request.cents ?? null);
    } catch (e) {
      // The handler runs inside the branch; `recover` does not reach the parent.
      await ticketFor(e);
      throw e;
    }
  } else if (request.method === "voucher") {
    try {
      repay = await issueVoucher(id, request.cents ?? null);
    } catch (e) {
      // continue_on_error on a branch's last step: the branch fails without
      // running its handler, so the top-level handler runs.
      return await endWithTicket(e);
    }
  }

  // tell
  const told: any[] = [];
  try {
    told.push(await email(id, repay?.reference ?? null));
  } catch (e) {
    // Inside a branch, as for the card.
    await ticketFor(e);
    throw e;
  }
  // The empty Marketplace branch returns the flow's input.
  told.push({ id });

  // close
  const shelves = items.map((r) => r.shelf ?? r.ticket ?? null);
  try {
    return await closeReturn(id, shelves, told);
  } catch (e) {
    return await endWithTicket(e);
  }
}
