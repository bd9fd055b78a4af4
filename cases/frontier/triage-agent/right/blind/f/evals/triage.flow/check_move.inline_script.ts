export async function main(id: any, outcome: any) {
  if (outcome?.moved === false) {
    throw new Error(`Ticket ${id} was not moved`);
  }
  return outcome;
}
