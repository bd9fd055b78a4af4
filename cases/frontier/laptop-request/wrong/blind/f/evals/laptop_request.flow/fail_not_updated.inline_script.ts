export async function main(cause: any) {
  throw new Error(cause?.message ?? "the ticket could not be updated");
}
