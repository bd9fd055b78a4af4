// Opens and closes popovers, which happy-dom does not.
import type { Page } from "./window.ts";

// openMark is the attribute that stands for :popover-open.
export const openMark = "data-popover-open";

const opened = (document: Document): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(`[${openMark}]`)];

function targetOf(element: Element): { button?: HTMLButtonElement; popover?: HTMLElement | null } {
  const button = element.closest<HTMLButtonElement>("button, input") ?? undefined;
  const id = button?.getAttribute("popovertarget");
  return { button, popover: id ? element.ownerDocument.getElementById(id) : (button?.popoverTargetElement as HTMLElement | null) };
}

// dismiss closes the popovers that close by themselves, but for those that an element is in or is the button of.
export function dismiss(document: Document, element?: Element): void {
  const kept = element ? [element, targetOf(element).popover ?? null] : [];
  for (const popover of opened(document)) if (popover.popover !== "manual" && !kept.some((inner) => popover.contains(inner))) popover.hidePopover();
}

export function addPopovers(window: Page): void {
  function set(popover: HTMLElement, open: boolean): boolean {
    const states = { oldState: open ? "closed" : "open", newState: open ? "open" : "closed" };
    const tell = (type: string, cancelable: boolean): boolean => popover.dispatchEvent(Object.assign(new window.Event(type, { cancelable }), states));
    if (popover.hasAttribute(openMark) !== open && tell("beforetoggle", open)) {
      popover.toggleAttribute(openMark, open);
      window.setTimeout(() => tell("toggle", false));
    }
    return popover.hasAttribute(openMark);
  }
  Object.assign(window.HTMLElement.prototype, {
    showPopover(this: HTMLElement): void {
      set(this, true);
    },
    hidePopover(this: HTMLElement): void {
      set(this, false);
    },
    togglePopover(this: HTMLElement, force?: unknown): boolean {
      return set(this, typeof force === "boolean" ? force : !this.hasAttribute(openMark));
    },
  });
  const { matches } = window.Element.prototype;
  Object.assign(window.Element.prototype, {
    matches(this: Element, selector: string): boolean {
      return matches.call(this, selector.replaceAll(":popover-open", `[${openMark}]`));
    },
  });
}

// invoke does what a click on a popover's button does.
export function invoke(element: Element): void {
  const { button, popover } = targetOf(element);
  const action = button?.getAttribute("popovertargetaction");
  if (button?.type !== "submit" || !button.form) popover?.togglePopover(action === "show" || (action !== "hide" && !popover.hasAttribute(openMark)));
}
