export async function main(problem: any) {
  throw new Error(problem?.message ?? "the ticket could not be updated");
}
