export function main(request: string, transfers: string[]) {
  return { request, transfers };
}
