type Helpdesk = { desk: string; token: string };

const ticket = (id: number, status: string, priority: string) => ({ id, status, priority });

const PAGES: Record<string, object[][]> = {
  customers: [
    [ticket(1, "open", "urgent"), ticket(2, "closed", "urgent")],
    [ticket(3, "open", "normal"), ticket(4, "open", "high")],
    [ticket(5, "pending", "urgent"), ticket(6, "closed", "low")],
    [ticket(7, "open", "low")],
    [ticket(8, "on_hold", "normal"), ticket(9, "open", "urgent")],
    [ticket(12, "reopened", "urgent"), ticket(13, "open", "not_urgent")],
    [ticket(14, "closed", "normal")],
    [ticket(15, "open", "normal")],
    [ticket(16, "closed", "high")],
    [ticket(17, "solved", "low")],
    [ticket(11, "open", "urgent")],
  ],
  staff: [[ticket(21, "closed", "normal"), ticket(22, "open", "normal"), ticket(23, "pending", "normal")]],
  partners: [[]],
};

export async function main(helpdesk: Helpdesk, page: number) {
  const pages = PAGES[helpdesk.desk];
  if (!pages[page - 1]) throw new Error(`there is no page ${page}`);
  return { tickets: pages[page - 1], has_more: page < pages.length };
}
