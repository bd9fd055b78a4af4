// Moves the mouse. An element is known by its place in the page, since a page may draw it anew once the mouse is on it.
import { propsOf } from "./react.ts";
import type { Page } from "./window.ts";

const { PropertySymbol } = require("happy-dom");

const arrivals = ["MouseEnter", "MouseOver", "MouseMove", "PointerEnter", "PointerOver", "PointerMove"];

// feelsMouse reports whether an element has a handler for the mouse coming onto it.
export function feelsMouse(element: Element): boolean {
  const props = propsOf(element);
  const listeners: Map<string, unknown[]> = Reflect.get(element, PropertySymbol.listeners).bubbling;
  // React listens for everything on the element that it draws into.
  const own = !Object.keys(element).some((key) => key.startsWith("_reactListening"));
  return arrivals.some((name) => props?.[`on${name}`] || (own && listeners.get(name.toLowerCase())?.length) || Reflect.get(element, `on${name.toLowerCase()}`));
}

const lineOf = (element: Element | null): Element[] => (element && element.localName !== "html" ? [...lineOf(element.parentElement), element] : []);

// placeOf gives the position of an element and of each above it among their siblings, from the body down.
export function placeOf(element: Element): string {
  return lineOf(element)
    .map((step) => [...(step.parentElement?.children ?? [])].indexOf(step))
    .join("/");
}

// elementAt gives what is at a place, or else the nearest element above it.
export function elementAt(window: Page, place: string): Element {
  let element: Element = window.document.documentElement;
  for (const index of place.split("/")) {
    const child = element.children[Number(index)];
    if (!child) break;
    element = child;
  }
  return element;
}

let under: { element: Element; place: string } | undefined;

// moveTo puts the mouse on an element, or takes it off the page.
export function moveTo(window: Page, to: Element | null): void {
  const fire = (element: Element, name: string, relatedTarget: Element | null): void => {
    const init = { bubbles: name !== "enter" && name !== "leave", composed: true, relatedTarget };
    element.dispatchEvent(new window.PointerEvent(`pointer${name}`, { ...init, pointerType: "mouse" }));
    element.dispatchEvent(new window.MouseEvent(`mouse${name}`, init));
  };
  const cross = (from: Element | null, onto: Element | null): void => {
    const [left, entered] = [lineOf(from), lineOf(onto)];
    if (from) fire(from, "out", onto);
    for (const element of left.toReversed()) if (!entered.includes(element)) fire(element, "leave", onto);
    if (onto) fire(onto, "over", from);
    for (const element of entered) if (!left.includes(element)) fire(element, "enter", from);
  };
  const from = under;
  under = to ? { element: to, place: placeOf(to) } : undefined;
  if (from && !from.element.isConnected) {
    // What took its place has not been told that the mouse is there, so the mouse leaves and comes back.
    cross(elementAt(window, from.place), null);
    cross(null, to);
  } else if (from?.element !== to) {
    cross(from?.element ?? null, to);
  }
  if (to) fire(to, "move", null);
}
