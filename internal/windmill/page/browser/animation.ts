// Works out what CSS animations make of an element's style. happy-dom runs none.
import type { Clock } from "./clock.ts";
import type { Page } from "./window.ts";

// Values gives all that a property can be at present: one value, or several while an animation changes it.
export type Values = (property: string) => string[];

interface Playing {
  frames: CSSKeyframeRule[];
  seconds: number;
  // The offset of the frame that stays when it is over, if one does.
  stays?: RegExp;
}

// An animation is first seen about this long after the action that began it.
const headStartSeconds = 1;

const items = (list: string): string[] => list.replace(/\([^)]*\)/g, "").split(",").map((item) => item.trim());

function parse(style: CSSStyleDeclaration, keyframes: CSSKeyframesRule[]): Playing[] {
  const shorthands = items(style.animation);
  return (style.animationName ? items(style.animationName) : shorthands).flatMap((item, index) => {
    const words = shorthands[index]?.split(/\s+/) ?? [];
    const part = (longhand: string, form: RegExp, nth = 0): string => {
      const own = items(style.getPropertyValue(`animation-${longhand}`));
      return own[index % own.length] || (words.filter((word) => form.test(word))[nth] ?? "");
    };
    const time = (longhand: string, nth: number): number => {
      const text = part(longhand, /^-?[\d.]+m?s$/, nth);
      return (Number.parseFloat(text) || 0) / (text.endsWith("ms") ? 1000 : 1);
    };
    const rule = keyframes.findLast(({ name }) => item.split(/\s+/).includes(name));
    const count = Number(part("iteration-count", /^([\d.]+|infinite)$/).replace("infinite", "1e9") || 1);
    const direction = part("direction", /reverse|alternate/);
    const backwards = direction.includes("reverse") !== (direction.includes("alternate") && count % 2 === 0);
    const fills = /forwards|both/.test(part("fill-mode", /^(forwards|both)$/));
    const paused = part("play-state", /^paused$/) === "paused";
    if (!rule) return [];
    return {
      frames: [...rule.cssRules] as CSSKeyframeRule[],
      seconds: paused ? Number.POSITIVE_INFINITY : time("delay", 1) + time("duration", 0) * count,
      stays: fills ? (backwards ? /from|(?<![\d.])0%/ : /to|100%/) : undefined,
    };
  });
}

// Animations remembers since when each element has been animated.
export class Animations {
  private began = new Map<Element, { as: string; at: number }>();
  private earlier = this.began;
  private keyframes: CSSKeyframesRule[] = [];
  private observer?: MutationObserver;

  constructor(
    private readonly window: Page,
    private readonly clock: Clock,
  ) {}

  // nextLook forgets the elements that the last look did not reach, whose animations start again when they are shown.
  nextLook(rules: CSSRule[]): void {
    this.keyframes = rules.filter((rule): rule is CSSKeyframesRule => "name" in rule);
    this.earlier = this.began;
    this.began = new Map();
  }

  values(element: Element, style: CSSStyleDeclaration): Values {
    const playing = style.animation || style.animationName ? parse(style, this.keyframes) : [];
    const age = playing.length > 0 ? this.age(element, style.animation + style.animationName) : 0;
    return (property): string[] => {
      let values = [style.getPropertyValue(property)];
      for (const { frames, seconds, stays } of playing) {
        const over = age >= seconds;
        const set = frames
          .filter((frame) => !over || stays?.test(frame.keyText))
          .map((frame) => frame.style.getPropertyValue(property))
          .filter(Boolean);
        values = over && set.length > 0 ? set : [...values, ...set];
      }
      return values;
    };
  }

  private age(element: Element, as: string): number {
    // A class that is taken off and put back between two looks starts an animation again.
    this.observer ??= new this.window.MutationObserver((changes) => {
      for (const animated of this.began.keys()) if (changes.some(({ target }) => target.contains(animated))) this.began.delete(animated);
    });
    if (this.earlier.size + this.began.size === 0) this.observer.observe(this.window.document.body, { attributes: true, subtree: true });
    const known = this.began.get(element) ?? this.earlier.get(element);
    const began = known?.as === as ? known : { as, at: this.clock.now() };
    this.began.set(element, began);
    return headStartSeconds + (this.clock.now() - began.at) / 1000;
  }
}
