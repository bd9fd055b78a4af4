export function main(invoice: string, outcome: any) {
  // A loop that fails gives its iterations so far, with the error last.
  if (Array.isArray(outcome) && outcome.at(-1)?.error) outcome = outcome.at(-1);
  if (outcome.error) return `${invoice}: failed, ${outcome.error.message}`;
  return outcome.opted_out ? `${invoice}: ${outcome.id} opted out` : `${invoice}: ${outcome.mails} mails, reached ${outcome.reached}`;
}
