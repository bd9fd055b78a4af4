import { main as close } from "/f/returns/close";
import { main as email } from "/f/returns/email";
import { main as getReturn } from "/f/returns/get_return";
import { main as issueVoucher } from "/f/returns/issue_voucher";
import { main as openTicket } from "/f/returns/open_ticket";
import { main as refundCard } from "/f/returns/refund_card";
import { main as restock } from "/f/returns/restock";

export async function main(id: string) {
  const handle = (error: Error) => openTicket(id, error.message);
  const handleAndFail = async (error: Error): Promise<never> => {
    await handle(error);
    throw error;
  };

  const read = async () => {
    const found = await getReturn(id);
    if (found.days_old > 30) throw new Error("too late to return");
    return found;
  };
  let request;
  try {
    request = await read().catch(read);
  } catch (error) {
    return handle(error as Error);
  }
  if (!request.items) throw new Error("the parcel is not open yet");
  const shelves: string[] = [];
  for (const sku of request.items) {
    shelves.push(await restock(sku).then((r) => r.shelf, async (error) => (await handle(error)).ticket));
  }
  let repaid: { reference: string } | null = null;
  if (request.method === "card") repaid = await refundCard(id, request.cents).catch(handle);
  if (request.method === "voucher") repaid = await issueVoucher(id, request.cents).catch(() => null);
  const sent = await email(id, repaid?.reference ?? null).catch(handleAndFail);
  return close(id, shelves, [sent, { id }]).catch(handle);
}
