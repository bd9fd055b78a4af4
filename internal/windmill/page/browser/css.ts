// Makes happy-dom follow the style sheets that a browser would.
import { openMark } from "./popover.ts";
import type { Page } from "./window.ts";

const rewrites: [RegExp, string][] = [
  // happy-dom passes over layers, so each becomes a block that always applies.
  [/@layer\b[^{;]*;/g, ""],
  [/@layer\b[^{;]*\{/g, "@media (min-width: 1px) {"],
  // A transition is taken as over, so where it starts from does not count. Left inside a rule, this would void the rule.
  [/@starting-style\s*\{(?:[^{}]|\{[^{}]*\})*\}/g, ""],
  [/:popover-open\b/g, `[${openMark}]`],
  // It drops prefixed properties, and keeps custom ones.
  [/(?<!-)-webkit-(?=background-clip|text-fill-color|text-stroke)/g, "--webkit-"],
  // It drops these values too. The stand-in before each keeps the element from inheriting an unreadable one.
  [/(?<![\w-])color\s*:\s*(?=(?:ok)?l(?:ab|ch)\(|hwb\(|color(?:-mix)?\(|light-dark\()/g, "color: gray; $&"],
  [/(?<![\w-])font-size\s*:\s*(?=(?:clamp|min|max)\()/g, "font-size: 16px; $&"],
];

// What a browser's own style sheet has, and happy-dom's lacks.
const defaults = `dialog[${openMark}] { display: block } button, input, select, textarea { color: black; font-size: 13px; text-indent: 0 }`;

export function addStyles(window: Page, css: string): void {
  // Every style element is read through this, those that the page adds included.
  const { replaceSync } = window.CSSStyleSheet.prototype;
  window.CSSStyleSheet.prototype.replaceSync = function (text: string): void {
    replaceSync.call(
      this,
      rewrites.reduce((mended, [from, to]) => mended.replace(from, to), text),
    );
  };
  for (const text of [defaults, css]) window.document.head.appendChild(window.document.createElement("style")).textContent = text;
}

// rulesOf lists the page's rules for styles and keyframes, whatever blocks they are in.
export function rulesOf(window: Page): CSSRule[] {
  const flatten = (rule: CSSRule): CSSRule[] =>
    (rule as CSSStyleRule).selectorText || (rule as CSSKeyframesRule).name ? [rule] : [...((rule as CSSGroupingRule).cssRules ?? [])].flatMap(flatten);
  return [...window.document.styleSheets].flatMap((sheet) => [...sheet.cssRules].flatMap(flatten));
}
