export async function main(account: string, rates: string) {
  if (account === "gone") throw new Error("the account is closed");
  return { cents: { minus: -1, "minus-trial": -1, free: 0, "free-trial": 0 }[account] ?? 900, trial_over: !account.endsWith("trial") };
}
