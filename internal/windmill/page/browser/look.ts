// Describes what a user could see and use. The fields are those of Node and Control in view.go.
import type { Animations, Values } from "./animation.ts";
import { rulesOf } from "./css.ts";
import { feelsMouse, placeOf } from "./pointer.ts";
import { openMark } from "./popover.ts";
import { keyed, propsOf } from "./react.ts";
import { faded, flat, type Ink, inkOf, legible } from "./sight.ts";
import type { Page } from "./window.ts";

interface Part {
  text?: string;
  parts?: Part[];
  block?: boolean;
  row?: boolean;
  dialog?: boolean;
  picture?: boolean;
  spot?: string;
  control?: object;
}

// Above is what an element takes over from those that it is in.
interface Above {
  ink: Ink;
  unseen?: boolean;
  hovered?: boolean;
  feelsMouse?: boolean;
}

// controls holds those of the last look, each under its id.
export const controls: HTMLElement[] = [];

const unread = new Set("script style template noscript datalist option optgroup title defs desc metadata".split(" "));
// What these hold is for browsers that cannot draw them.
const drawn = new Set("canvas video audio iframe progress meter".split(" "));
const inline = new Set("a abbr b bdi cite code data del em font i ins kbd label mark output q s samp small span strong sub sup time tspan u var".split(" "));
const pressed = new Set("button link tab menuitem option".split(" "));
const ticked = new Set("checkbox switch radio menuitemcheckbox menuitemradio".split(" "));

// An element that React drew with a key is an item of a list, whatever its tag.
function isRow(element: Element): boolean {
  if (["tr", "li", "article"].includes(element.localName) || /^(row|listitem)$/.test(element.getAttribute("role") ?? "")) return true;
  return !/^t[dh]$/.test(element.localName) && element.childElementCount > 0 && keyed(element);
}

export function editable(element: Element): boolean {
  return /^(|true|plaintext-only)$/.test(element.getAttribute("contenteditable") ?? "false");
}

function roleOf(element: HTMLElement): string {
  const role = element.getAttribute("role") ?? "";
  const { type } = element as HTMLInputElement;
  if (element.localName === "input") {
    if (type === "checkbox" || type === "radio") return type;
    return ["submit", "button", "reset", "image"].includes(type) ? "button" : type === "hidden" ? "" : "field";
  }
  if (element.localName === "select" || element.localName === "textarea" || editable(element)) return "field";
  if (ticked.has(role)) return role.endsWith("radio") ? "radio" : "checkbox";
  if (pressed.has(role)) return role === "button" ? role : "link";
  if (element.localName === "button") return "button";
  if (element.localName === "summary" || (element.localName === "a" && element.hasAttribute("href"))) return "link";
  const props = propsOf(element);
  // React gives an empty onclick to whatever it draws into.
  return (props ? props.onClick || props.onMouseDown : element.onclick && !element.matches("#root, body")) ? "other" : "";
}

// words is what names an element from within. A control inside a label is no part of it.
function words(node: Node): string {
  if (node.nodeType !== 1) return node.nodeType === 3 ? (node.nodeValue ?? "") : "";
  const element = node as Element;
  if (["select", "textarea", "input", "style"].includes(element.localName) || element.matches("[hidden], [aria-hidden=true]")) return " ";
  return ` ${element.getAttribute("aria-label") ?? element.getAttribute("alt") ?? [...element.childNodes].map(words).join("")} `;
}

function labelled(element: Element | null): string {
  const ids = element?.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  return ids.map((id) => element?.ownerDocument.getElementById(id)?.textContent ?? "").join(" ") || (element?.getAttribute("aria-label") ?? "");
}

function labelsOf(element: HTMLElement): Element[] {
  return /^(input|select|textarea)$/.test(element.localName) ? [...((element as HTMLInputElement).labels ?? [])] : [];
}

function describe(element: HTMLElement, role: string, before: string): object {
  const input = element as HTMLInputElement;
  const select = element.localName === "select" ? (element as HTMLSelectElement) : undefined;
  const native = /^(input|select|textarea)$/.test(element.localName);
  const content = !native && role !== "field" ? [...element.childNodes].map(words).join("") : role === "button" ? input.value || input.type : "";
  const group = element.closest("fieldset, [role=radiogroup], [role=group]");
  const attributes = ["title", "name", "id"].map((name) => (element.getAttribute(name) ?? "").replace(/(?<=[a-z])(?=[A-Z])|[_-]/g, " "));
  return {
    id: controls.push(element) - 1,
    role,
    type: select ? "select" : element.localName === "textarea" ? "textarea" : input.type,
    name: labelled(element) || labelsOf(element).map(words).join(" ") || content.trim() || (element.getAttribute("title") ?? ""),
    placeholder: element.getAttribute("placeholder") ?? "",
    hints: [content, ...attributes, role === "field" ? before : "", native ? labelled(group) || group?.querySelector("legend")?.textContent : ""].filter(Boolean),
    value: native ? input.value : role === "field" ? element.textContent : "",
    options: select && [...select.options].filter((option) => !option.disabled).map((option) => ({ label: option.textContent, value: option.value })),
    checked: native ? input.checked : element.getAttribute("aria-checked") === "true",
    disabled: Boolean(input.disabled || (role === "field" && input.readOnly) || element.closest("fieldset[disabled], [inert], [aria-disabled=true]")),
    submits: input.type === "submit" && Boolean(input.form),
  };
}

// hoverRules lists the rules that apply to an element while the mouse is on another, each with its selector less that condition.
function hoverRules(rules: CSSRule[]): { selector: string; style: CSSStyleDeclaration }[] {
  return rules.flatMap((rule) => {
    const { selectorText = "", style } = rule as CSSStyleRule;
    const selectors = selectorText.split(",").filter((selector) => /^[^(]*[^\s(]:hover[\s>+~]+[^(\s][^(]*$/.test(selector) && !/::|:before|:after/.test(selector));
    return selectors.map((selector) => ({ selector: selector.replaceAll(":hover", "").trim(), style }));
  });
}

export function look(window: Page, animations: Animations): Part {
  controls.length = 0;
  // The text since the last control often stands for a label.
  let before = "";
  const rules = rulesOf(window);
  const hovers = hoverRules(rules);
  animations.nextLook(rules);

  // A user can point at a row to bring up its buttons. Until then, their text is not shown.
  function showsOnHover(element: HTMLElement, style: CSSStyleDeclaration): boolean {
    const hiding = Object.entries({ display: "none", visibility: "hidden", "pointer-events": "none" }).filter(([name, value]) => style.getPropertyValue(name) === value);
    const lifted = ([name, value]: [string, string]): boolean =>
      !element.style.getPropertyValue(name) && hovers.some((rule) => !["", value].includes(rule.style.getPropertyValue(name)) && element.matches(rule.selector));
    return hiding.length > 0 && hiding.every(lifted);
  }

  function shows(element: Element, values: Values = animations.values(element, window.getComputedStyle(element))): boolean {
    const is = (property: string, value: string): boolean => values(property).every((other) => other === value);
    const opens = element.hasAttribute("popover") || element.localName === "dialog";
    const closed = element.hasAttribute("hidden") || (opens && !element.hasAttribute(openMark) && !element.matches("dialog[open]"));
    return !(closed || (is("pointer-events", "none") && faded(values)) || flat(values) || is("display", "none"));
  }

  function walk(element: HTMLElement, above: Above): Part | undefined {
    if (unread.has(element.localName)) return;
    const style = window.getComputedStyle(element);
    const values = animations.values(element, style);
    const role = roleOf(element);
    const shown = shows(element, values);
    const onHover = showsOnHover(element, style);
    // A styled tick box hides its input, and is worked through its label.
    if (!onHover && !shown && !(ticked.has(role) && labelsOf(element).some((label) => shows(label)))) return;
    const here: Above = {
      ink: inkOf(element, style, values, above.ink),
      unseen: above.unseen || faded(values) || (onHover && !shown),
      hovered: above.hovered || onHover,
      feelsMouse: above.feelsMouse || feelsMouse(element),
    };
    const usable = here.hovered || !here.ink.hiddenBy.includes("visibility");
    const readable = !here.unseen && legible(here.ink);
    const parts: Part[] = [];
    const part: Part = {
      parts,
      block: !inline.has(element.localName) && !/^t[dh]$/.test(element.localName),
      row: isRow(element),
      dialog: element.localName === "dialog" || element.hasAttribute(openMark) || /dialog$/.test(element.getAttribute("role") ?? ""),
      picture: /^(img|svg|canvas|video|iframe)$/.test(element.localName),
    };
    // One handler on a list may serve all its rows.
    if (usable && here.feelsMouse && (part.row || feelsMouse(element))) part.spot = placeOf(element);
    if (role && usable) part.control = describe(element, role, before);
    if (role === "field" || element.localName === "input") {
      const { readOnly, disabled, value } = element as HTMLInputElement;
      // What can be typed over is no text of the page's, or a check would find its own input.
      if (readable && (role === "button" || (role === "field" && (readOnly || disabled)))) parts.push({ text: value });
      before = "";
      return part;
    }
    if (drawn.has(element.localName) || style.getPropertyValue("content-visibility") === "hidden") return part;
    const folded = element.localName === "details" && !element.hasAttribute("open");
    for (const child of element.childNodes) {
      if (folded && (child as Element).localName !== "summary") continue;
      const inner = child.nodeType === 1 ? walk(child as HTMLElement, here) : undefined;
      if (inner) parts.push(inner);
      if (child.nodeType === 3 && readable) {
        parts.push({ text: child.nodeValue ?? "" });
        if (/\p{L}/u.test(child.nodeValue ?? "")) before = child.nodeValue ?? "";
      }
    }
    if (/^t[dh]$/.test(element.localName)) parts.push({ text: " " });
    return part;
  }

  return walk(window.document.body, { ink: { hiddenBy: [] } }) ?? {};
}
