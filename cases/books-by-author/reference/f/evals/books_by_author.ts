import * as wmill from "windmill-client";

export async function main(author: string): Promise<string[]> {
  const sql = wmill.datatable();
  const rows = await sql`SELECT title FROM books WHERE author = ${author} ORDER BY year`.fetch();
  return rows.map((row: { title: string }) => row.title);
}
