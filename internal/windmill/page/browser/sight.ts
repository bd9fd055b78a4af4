// Says which styles put an element or its text out of sight. While an animation runs, they must do so in all its frames.
import type { Values } from "./animation.ts";
import { propsOf } from "./react.ts";

const faint = (amount = ""): boolean => Number.parseFloat(amount) / (amount.endsWith("%") ? 100 : 1) < 0.05;
const farOff = (offset = ""): boolean => Number.parseFloat(offset) <= -999;

function transparent(colour: string): boolean {
  const alpha = /^\w+\((?:[^/]+\/|(?:[^,]+,){3})\s*([\d.]+%?)\s*\)$/.exec(colour)?.[1];
  return /^(transparent|#[\da-f]{3}0|#[\da-f]{6}00)$/i.test(colour) || faint(alpha);
}

const fading: Record<string, (value: string) => boolean> = {
  opacity: faint,
  filter: (value) => faint(/opacity\(([^)]*)\)/.exec(value)?.[1]),
  scale: (value) => value.split(" ", 2).some((factor) => Number.parseFloat(factor) === 0),
  transform: (value) => /scale[XY]?\((0|0,[^)]*|[^,)]*,\s*0)\)/.test(value) || farOff(/translate[XY]?\(([^)]*)\)/.exec(value)?.[1]),
  "clip-path": (value) => /^(inset\(([5-9]\d|100)%\)|circle\(0(px|%)?[ )])/.test(value),
  "margin-left": farOff,
};
const fadingIfPlaced: typeof fading = { left: farOff, top: farOff, clip: (value) => /^rect\(([01](px)?[\s,]*){4}\)$/.test(value) };

// What has faded out, shrunk to nothing or been put far off the page cannot be read. It can still be clicked, as a row's
// button that shows under the mouse is.
export function faded(values: Values): boolean {
  const by = (ways: typeof fading): boolean => Object.entries(ways).some(([property, hides]) => values(property).every(hides));
  return by(fading) || (values("position").every((value) => /absolute|fixed/.test(value)) && by(fadingIfPlaced));
}

// flat is true of a box with no room, which cuts off what it holds.
export function flat(values: Values): boolean {
  const cuts = ["overflow", "overflow-x", "overflow-y"].some((property) => values(property).every((value) => /hidden|clip|auto|scroll/.test(value)));
  return cuts && ["height", "max-height", "width", "max-width"].some((property) => values(property).every((size) => /^(0|[01]px)$/.test(size)));
}

// Ink is how an element's text is drawn, which its children inherit.
export interface Ink {
  style?: CSSStyleDeclaration;
  // The inherited properties that hide it.
  hiddenBy: string[];
  // The colour that fills the letters in place of color.
  fill?: string;
  // The letters are cut from a background or outlined, so they need no colour.
  painted?: boolean;
}

const hiding: typeof fading = {
  visibility: (value) => value === "hidden" || value === "collapse",
  color: transparent,
  "font-size": (value) => Number.parseFloat(value) < 2,
  "text-indent": farOff,
};

export function inkOf(element: Element, style: CSSStyleDeclaration, values: Values, parent: Ink): Ink {
  // happy-dom hands down a property as it would be without the parent's animation.
  const inherits = (property: string): boolean => values(property).every((value) => !value || value === parent.style?.getPropertyValue(property));
  const hiddenBy = Object.entries(hiding)
    .filter(([property, hides]) => (inherits(property) ? parent.hiddenBy.includes(property) : values(property).every(hides)))
    .map(([property]) => property);
  const inline = (propsOf(element)?.style ?? {}) as Record<string, string>;
  const prefixed = (name: string, inReact: string): string =>
    inline[inReact] ?? new RegExp(`-webkit-${name}\\s*:\\s*([^;]*)`).exec(element.getAttribute("style") ?? "")?.[1] ?? style.getPropertyValue(`--webkit-${name}`);
  const painted =
    parent.painted ||
    [style.backgroundClip, prefixed("background-clip", "WebkitBackgroundClip")].includes("text") ||
    Boolean(prefixed("text-stroke", "WebkitTextStroke") || prefixed("text-stroke-width", "WebkitTextStrokeWidth")) ||
    !["", "none"].includes(style.textShadow);
  return { style, hiddenBy, painted, fill: prefixed("text-fill-color", "WebkitTextFillColor") || parent.fill };
}

export function legible({ hiddenBy, fill, painted }: Ink): boolean {
  const colourless = fill ? transparent(fill) : hiddenBy.includes("color");
  return (painted || !colourless) && hiddenBy.every((property) => property === "color");
}
