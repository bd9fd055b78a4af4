export async function main(database: string) {
  const tables = { shop: ["items", "tags"], wiki: ["old_pages", "users", "old_links", "files"], blog: ["old_posts"], crm: ["users", "old_users", "tags", "notes", "old_ads"], blank: [] }[database];
  if (!tables) throw new Error("unknown database");
  return tables;
}
