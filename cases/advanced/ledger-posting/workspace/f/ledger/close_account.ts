export function main(account: string, balance: number, posted: number) {
  return { account, balance, posted };
}
