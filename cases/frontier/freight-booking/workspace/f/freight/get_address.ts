export async function main(customer: string) {
  return { address: `${customer} dock` };
}
