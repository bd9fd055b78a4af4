// A stand-in written for ai-evals: it calls no service, and answers from its arguments alone.
type Stripe = { token: string };

export function main(stripe: Stripe, customer: string, amount: number, currency: string): Record<string, unknown> {
  if (!stripe?.token) throw new Error("stripe must be a resource with a token");
  if (!Number.isInteger(amount) || amount <= 0) throw new Error("amount must be a positive number of cents");
  return { id: `ch_${customer}_${amount}`, status: "succeeded", customer, amount, currency };
}
