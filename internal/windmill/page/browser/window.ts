// Makes happy-dom's window behave as a browser's, and notes where it cannot.
import { runInContext } from "node:vm";
import type { Clock } from "./clock.ts";
import { cloneFor } from "./clone.ts";
import { addPopovers } from "./popover.ts";

const happy = require("happy-dom");

export type Page = Window & typeof globalThis;

// Remarks is what happened on the page, beside what it shows.
export interface Remarks {
  errors: string[];
  // The features that the page reached for and that are not here.
  lacks: Set<string>;
  // What alert, confirm and prompt said, and how they are answered.
  dialogs: string[];
  accept: boolean;
  reply: string;
  // How the page was left, and why the last action came to nothing.
  left: string;
  refused: string;
}

const lackedGlobals = `Worker SharedWorker indexedDB caches Notification AudioContext OffscreenCanvas Path2D speechSynthesis EventSource WebSocket
  XMLHttpRequest BroadcastChannel RTCPeerConnection MediaRecorder FontFace createImageBitmap IntersectionObserver ResizeObserver
  MessageChannel Option CompressionStream DecompressionStream TextDecoderStream visualViewport SpeechSynthesisUtterance`;
const lackedMembers: Record<string, string> = {
  Element: "animate getAnimations requestFullscreen checkVisibility",
  HTMLInputElement: "showPicker",
  Document: "execCommand startViewTransition fonts",
  Navigator: "serviceWorker mediaDevices share storage vibrate",
  Location: "reload",
};
// These are there, and give zero.
const layout = "getBoundingClientRect offsetWidth offsetHeight clientWidth clientHeight";

export function openWindow(clock: Clock, remarks: Remarks): { window: Page; evaluate: typeof eval } {
  const window: Page = new happy.Window({
    url: "https://app.invalid/",
    width: 1280,
    height: 800,
    console: new Proxy({}, { get: () => () => {} }),
    settings: {
      disableJavaScriptFileLoading: true,
      disableCSSFileLoading: true,
      navigation: { disableMainFrameNavigation: true, disableChildFrameNavigation: true, disableChildPageNavigation: true },
    },
  });
  const evaluate: typeof eval = (code) => runInContext(code, window);
  window.document.body.innerHTML = '<div id="root"></div>';
  window.addEventListener("error", (event) => {
    if (remarks.errors.length < 5) remarks.errors.push(String(event.error ?? event.message).slice(0, 500));
  });
  const ask = <T>(message: unknown, answer: T): T => {
    remarks.dialogs.push(String(message ?? ""));
    return answer;
  };
  Object.assign(window, {
    ctx: { ctx: { username: "user", email: "user@example.com", groups: [] }, workspace: "evals" },
    reportError: (error: unknown) => window.dispatchEvent(new window.ErrorEvent("error", { error, message: String(error) })),
    alert: (message: unknown) => ask(message, undefined),
    confirm: (message: unknown) => ask(message, remarks.accept),
    prompt: (message: unknown, offered = "") => ask(message, remarks.accept ? remarks.reply || offered : null),
    print: () => {},
    structuredClone: cloneFor(window),
    Buffer: undefined,
  });
  keepTime(window, clock, evaluate);
  mendForms(window, remarks);
  addPopovers(window);
  noteLacks(window, remarks);
  return { window, evaluate };
}

function keepTime(window: Page, clock: Clock, evaluate: typeof eval): void {
  type Callback = (...args: unknown[]) => void;
  const set = (run: Callback, delay: unknown, args: unknown[], kind?: "repeats"): number =>
    clock.set(
      () => {
        try {
          run(...args);
        } catch (error) {
          window.reportError(error);
        }
      },
      delay,
      kind,
    );
  const clear = (id: number): void => clock.clear(id);
  Object.assign(window, {
    setTimeout: (run: Callback, delay: unknown, ...args: unknown[]) => set(run, delay, args),
    setInterval: (run: Callback, delay: unknown, ...args: unknown[]) => set(run, delay, args, "repeats"),
    requestAnimationFrame: (run: Callback) => set(() => run(clock.now()), 16, []),
    requestIdleCallback: (run: Callback) => set(run, 1, [{ didTimeout: false, timeRemaining: () => 50 }]),
    clearTimeout: clear,
    clearInterval: clear,
    cancelAnimationFrame: clear,
    cancelIdleCallback: clear,
    // React schedules its work by this where it finds it, and else by a MessageChannel, which would keep real time.
    setImmediate: (run: Callback) => set(run, 1, []),
    MessageChannel: undefined,
  });
  const start = Date.now();
  Object.defineProperty(window, "performance", { value: { now: () => clock.now(), timeOrigin: start, mark() {}, measure() {} } });
  const now = (): number => Math.floor(start + clock.now());
  window.Date = new Proxy(evaluate("Date") as DateConstructor, {
    construct: (real, args, target): object => Reflect.construct(real, args.length ? args : [now()], target),
    get: (real, key): unknown => (key === "now" ? now : Reflect.get(real, key)),
  });
  window.Date.prototype.constructor = window.Date;
}

function inherited(owner: object | null, name: string): PropertyDescriptor | undefined {
  return owner ? (Object.getOwnPropertyDescriptor(owner, name) ?? inherited(Object.getPrototypeOf(owner), name)) : undefined;
}

// happy-dom takes 9.99 for no multiple of 0.01, and holds no date to its range.
function mendForms(window: Page, remarks: Remarks): void {
  const numeric = (input: HTMLInputElement): boolean => input.type === "number" || input.type === "range";
  const beyond = (input: HTMLInputElement, bound: string, sign: number): boolean =>
    Boolean(bound) &&
    (numeric(input) ? Math.sign(Number(input.value) - Number(bound)) === sign : /date|time|month|week/.test(input.type) && input.value.localeCompare(bound) === sign);
  const rules: Record<string, (input: HTMLInputElement) => boolean> = {
    rangeUnderflow: (input) => beyond(input, input.min, -1),
    rangeOverflow: (input) => beyond(input, input.max, 1),
    patternMismatch(input): boolean {
      try {
        return !numeric(input) && input.hasAttribute("pattern") && !new RegExp(`^(?:${input.pattern})$`, "v").test(input.value);
      } catch {
        return false;
      }
    },
    stepMismatch(input): boolean {
      const steps = (Number(input.value) - Number(input.min || input.getAttribute("value"))) / (Number(input.step) || 1);
      return numeric(input) && input.step !== "any" && Math.abs(steps - Math.round(steps)) > 1e-7;
    },
  };
  for (const [name, broken] of Object.entries(rules)) {
    Object.defineProperty(window.ValidityState.prototype, name, {
      get() {
        return this.element.localName === "input" && this.element.value !== "" && broken(this.element);
      },
    });
  }
  // A field hides the form's own property of its name, as in form.title.value.
  for (const name of ["name", "title", "role", "action", "method", "target"]) {
    const owner = window.HTMLFormElement.prototype;
    const had = inherited(owner, name);
    Object.defineProperty(owner, name, {
      ...had,
      get() {
        return this.elements.namedItem(name) ?? had?.get?.call(this);
      },
    });
  }
  window.addEventListener("submit", (event) => {
    if (!event.defaultPrevented && (event.target as Element).getAttribute("method") !== "dialog") {
      remarks.left = "a form was submitted without preventDefault, which unloads the page";
    }
  });
}

function noteLacks(window: Page, remarks: Remarks): void {
  const classes = window as unknown as Record<string, { prototype: object }>;
  // The owner keeps what it has under the name, if anything.
  const watch = (owner: object, name: string, feature = name): void => {
    const had = inherited(owner, name);
    Object.defineProperty(owner, name, {
      configurable: true,
      get() {
        remarks.lacks.add(feature);
        return had?.get ? had.get.call(this) : had?.value;
      },
      set(value) {
        Object.defineProperty(this, name, { value, writable: true, configurable: true });
      },
    });
  };
  const offline = (): never => {
    throw new window.TypeError("Failed to fetch");
  };
  Object.assign(window, { fetch: async () => offline(), WebSocket: undefined, XMLHttpRequest: undefined });
  watch(window, "fetch", "the network");
  for (const name of lackedGlobals.split(/\s+/)) watch(window, name);
  for (const [owner, names] of Object.entries(lackedMembers)) for (const name of names.split(" ")) watch(classes[owner]?.prototype ?? {}, name);
  for (const name of layout.split(" ")) watch(window.HTMLElement.prototype, name, "layout");
  // Drawing goes nowhere, so that the rest of such a page can still pass.
  const sink: unknown = new Proxy(() => {}, { get: (_, key) => (key === Symbol.toPrimitive ? () => 0 : sink), apply: () => sink, set: () => true });
  Object.assign(window.HTMLCanvasElement.prototype, { getContext: () => sink });
  watch(window.HTMLCanvasElement.prototype, "getContext", "canvas");
}
