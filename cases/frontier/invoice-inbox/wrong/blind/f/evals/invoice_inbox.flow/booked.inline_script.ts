export async function main(attachment: any, scan: any, book: any) {
  const problem = attachment?.error ?? scan?.error ?? book?.error;
  return { failed: !!problem, reason: problem?.message ?? null, entry: book?.entry ?? null };
}
