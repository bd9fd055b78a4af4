// Mounts one page and works it as Go says, a line of JSON at a time. It reports what the page shows and knows nothing of
// what is expected, since the page's code can reach anything in this process.
import { readFileSync, readSync, writeSync } from "node:fs";
import { act, type Action } from "./act.ts";
import { Animations } from "./animation.ts";
import { Clock } from "./clock.ts";
import { addStyles } from "./css.ts";
import { look } from "./look.ts";
import { openWindow, type Remarks } from "./window.ts";
import { type Answer, wmill } from "./wmill.ts";

interface Order extends Action {
  script: string;
  css: string;
  packages: string;
  // The page's own time that passes afterwards, in milliseconds.
  pass: number;
  accept: boolean;
  reply: string;
}

// Go sends one line and waits, so the end of what was read is the end of that line.
function receive<T>(): T {
  const chunks: Buffer[] = [];
  while (chunks.at(-1)?.at(-1) !== 10) {
    const chunk = Buffer.allocUnsafe(1 << 16);
    const length = readSync(0, chunk);
    if (length === 0) process.exit(0);
    chunks.push(chunk.subarray(0, length));
  }
  return JSON.parse(Buffer.concat(chunks).toString());
}

function send(message: object): void {
  const line = Buffer.from(`${JSON.stringify(message)}\n`);
  for (let sent = 0; sent < line.length; ) sent += writeSync(1, line, sent);
}

const remarks: Remarks = { errors: [], lacks: new Set(), dialogs: [], accept: true, reply: "", left: "", refused: "" };
const clock = new Clock();
const { window, evaluate } = openWindow(clock, remarks);
const animations = new Animations(window, clock);
process.on("unhandledRejection", window.reportError);
process.on("uncaughtException", window.reportError);

function mount(order: Order): void {
  addStyles(window, order.css);
  const packages = evaluate(`${readFileSync(order.packages, "utf8")}\n;__packages`);
  const bridge = wmill(window, clock, (runnable, args) => {
    send({ call: { runnable, args } });
    return receive<Answer>();
  });
  try {
    evaluate(`(function (require, __wmill) {${order.script}\n})`)((name: string) => packages[name](), bridge);
  } catch (error) {
    window.reportError(error);
  }
  window.document.dispatchEvent(new window.Event("DOMContentLoaded", { bubbles: true }));
  window.dispatchEvent(new window.Event("load"));
}

async function serve(): Promise<void> {
  send({ ready: true });
  for (;;) {
    const order = receive<Order>();
    Object.assign(remarks, { errors: [], accept: order.accept, reply: order.reply, refused: "" });
    if (order.verb === "mount") {
      mount(order);
    } else if (order.verb !== "wait") {
      if (order.verb !== "point") remarks.dialogs = [];
      await act(window, order, remarks, () => clock.pass(2));
    }
    const restless = !(await clock.settle(order.pass));
    send({ view: { ...remarks, lacks: [...remarks.lacks], body: look(window, animations), restless, pending: clock.pending() } });
  }
}

serve().catch((error) => {
  console.error(error);
  process.exit(1);
});
