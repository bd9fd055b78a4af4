export async function main(remove: any[], move: any[], set: any[]) {
  const before: Record<string, any> = {
    "al@example.com": { name: "Al", phone: "1" },
    "bo@example.com": { name: "Bo", phone: "2" },
    "cy@example.com": { name: "Cy", phone: "3" },
    "di@example.com": { name: "Di", phone: "4" },
    "ed@example.com": { name: "Ed", phone: "5" },
  };
  for (const list of [remove, move.map((entry) => entry.from), set.map((entry) => entry.email)]) {
    if (new Set(list.map((email) => email.toLowerCase())).size < list.length) throw new Error("an address is listed twice");
  }
  const book: Record<string, any> = {};
  for (const [email, fields] of Object.entries(before)) {
    if (remove.includes(email)) continue;
    const to = move.find((entry) => entry.from === email)?.to ?? email;
    if (book[to]) throw new Error(`two contacts at ${to}`);
    book[to] = fields;
  }
  for (const { email, fields } of set) {
    book[email] = Object.fromEntries(Object.entries({ ...book[email], ...fields }).filter(([, value]) => value !== null));
  }
  return book;
}
