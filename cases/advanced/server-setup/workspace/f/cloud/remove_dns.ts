export async function main(record: string) {
  if (record.startsWith("rec-mail")) throw new Error("the record is locked");
  return {};
}
