export function main(login: string) {
  return { login, ready: true };
}
