export function main(month: string, reason: string) {
  return { aborted: month };
}
