// A stand-in written for ai-evals: it calls no service, and answers from its arguments alone.
type Stripe = { token: string };

export function main(stripe: Stripe, charge: string, amount: number): Record<string, unknown> {
  if (!stripe?.token) throw new Error("stripe must be a resource with a token");
  if (!Number.isInteger(amount) || amount <= 0) throw new Error("amount must be a positive number of cents");
  return { id: `re_${charge}`, status: "succeeded", charge, amount };
}
