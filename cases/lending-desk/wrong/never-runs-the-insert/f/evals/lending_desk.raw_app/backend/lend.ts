import * as wmill from "windmill-client";

export async function main(book_id: number, member: string): Promise<{ lent: boolean }> {
  const sql = wmill.datatable();
  if (await sql`SELECT id FROM loans WHERE book_id = ${book_id} AND NOT returned`.fetchOne()) {
    return { lent: false };
  }
  await sql`INSERT INTO loans (book_id, member) VALUES (${book_id}, ${member})`;
  return { lent: true };
}
