export async function main(ticket: string) {
  const requests: Record<string, [number, string[]]> = {
    small: [50000, ["mouse", "cable"]],
    large: [50001, ["laptop"]],
    orphan: [90000, ["laptop"]],
    rare: [900, ["mouse", "fax", "cable"]],
    fancy: [90000, ["mouse", "console"]],
    unchecked: [900, ["stand", "mouse"]],
    stuck: [900, ["stand"]],
    stands: [90000, ["stand", "mouse", "stand"]],
    mixed: [900, ["console", "stand"]],
    locked: [100, []],
  };
  if (!requests[ticket]) throw new Error("no such ticket");
  return { cents: requests[ticket][0], items: requests[ticket][1] };
}
