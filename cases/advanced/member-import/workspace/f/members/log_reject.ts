export function main(message: string) {
  return { logged: true };
}
