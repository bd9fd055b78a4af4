export function main(record: string, approved_by: string) {
  return { systems: ["erp", "bank", "portal"] };
}
