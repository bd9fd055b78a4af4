export async function main(cause: any) {
  throw new Error(cause?.message ?? "the request could not be read");
}
