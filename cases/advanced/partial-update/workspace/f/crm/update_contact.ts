export function main(id: number, phone?: string | null, owner?: string | null) {
  if (id > 11) throw new Error(`no contact ${id}`);
  if (owner === "left") throw new Error("that owner has left");
  if (id === 10 && phone === "555-0110") throw new Error("the CRM timed out");
  const old = { 8: { phone: "-", owner: "" }, 9: { phone: null, owner: "left" }, 10: { phone: "555-0110", owner: "rep10" }, 11: { phone: null, owner: "left" } }[id] ?? { phone: `555-010${id}`, owner: `rep${id}` };
  return { id, phone: phone === undefined ? old.phone : phone, owner: owner === undefined ? old.owner : owner };
}
