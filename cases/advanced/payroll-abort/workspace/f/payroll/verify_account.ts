export function main(employee: string) {
  if (employee.startsWith("shut")) throw new Error(`${employee} has no account`);
  return { ok: true };
}
