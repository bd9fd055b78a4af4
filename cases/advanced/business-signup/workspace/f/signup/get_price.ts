export async function main(plan: string) {
  return { cents: plan === "pro" ? 2000 : plan === "tiny" ? 1 : 0 };
}
