type Helpdesk = { desk: string; token: string };

const ticket = (id: number, status: string, priority: string) => ({ id, status, priority });

const PAGES: Record<string, object[][]> = {
  customers: [
    [ticket(1, "open", "urgent"), ticket(2, "closed", "urgent")],
    [ticket(3, "open", "normal"), ticket(4, "open", "normal")],
    [ticket(5, "open", "urgent")],
  ],
  staff: [[ticket(21, "closed", "normal"), ticket(22, "open", "normal")]],
  partners: [[]],
};

export async function main(helpdesk: Helpdesk, page: number) {
  const pages = PAGES[helpdesk.desk];
  if (!pages[page - 1]) throw new Error(`there is no page ${page}`);
  return { tickets: pages[page - 1], has_more: page < pages.length };
}
