export function main(login: string) {
  return { order: `laptop-${login}` };
}
