export function main(id: number) {
  if (id > 11) throw new Error(`no contact ${id}`);
  const old = { 8: { phone: "-", owner: "" }, 9: { phone: null, owner: "left" }, 10: { phone: "555-0110", owner: "rep10" }, 11: { phone: null, owner: "left" } }[id] ?? { phone: `555-010${id}`, owner: `rep${id}` };
  return { id, ...old };
}
