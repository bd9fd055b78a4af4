import type { Page } from "./window.ts";

// cloneFor gives a page its structuredClone. The page has an Array, a Date and so on of its own, and the copies that
// this process makes would be no instances of those.
export function cloneFor(window: Page): typeof structuredClone {
  const classes = window as unknown as Record<string, { prototype: object } | undefined>;
  return (value, options) => {
    const copy = structuredClone(value, options);
    // A set's loop also reaches what is added on the way, and reaches it once.
    const parts = new Set<unknown>([copy]);
    for (const part of parts) {
      if (typeof part !== "object" || part === null) continue;
      const inner = ArrayBuffer.isView(part) ? [part.buffer] : part instanceof Map ? [...part].flat() : part instanceof Set ? part : Object.values(part);
      for (const item of inner) parts.add(item);
      const { name } = Object.getPrototypeOf(part).constructor;
      Object.setPrototypeOf(part, classes[name]?.prototype ?? Object.getPrototypeOf(part));
    }
    return copy;
  };
}
