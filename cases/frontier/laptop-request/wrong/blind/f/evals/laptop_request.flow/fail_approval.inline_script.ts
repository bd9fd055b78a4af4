export async function main(problem: any) {
  throw new Error(problem?.message ?? "the request was not approved");
}
