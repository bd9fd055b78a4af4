export function main(request: string, cents: number) {
  return { asked: true };
}
