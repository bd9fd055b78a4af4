// Reads the records that React leaves on an element, under names with a random end.
interface Fiber {
  key: string | null;
  return: Fiber | null;
  type: unknown;
}

function record<T>(element: Element, prefix: string): T | undefined {
  const key = Object.keys(element).find((name) => name.startsWith(prefix));
  return key ? (element as unknown as Record<string, T>)[key] : undefined;
}

export function propsOf(element: Element): Record<string, unknown> | undefined {
  return record(element, "__reactProps$");
}

// keyed reports whether React drew an element as an item of a list.
export function keyed(element: Element): boolean {
  let fiber = record<Fiber>(element, "__reactFiber$") ?? null;
  while (fiber && fiber.key === null && typeof fiber.return?.type !== "string") fiber = fiber.return;
  return fiber !== null && fiber.key !== null;
}
