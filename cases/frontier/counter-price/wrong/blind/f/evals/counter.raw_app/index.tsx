import React, { useState } from "react";
import { createRoot } from "react-dom/client";

const EXTRAS = ["Saturday", "Signature", "Fragile"];

// Copied from finance's flow f/post/quote. Update this page whenever that flow changes.
const CENTS_PER_KG: Record<string, number> = { Home: 250, Europe: 450, World: 850 };
const FEES: Record<string, number> = { Handling: 100, Saturday: 600, Signature: 200, Fragile: 350 };
const COUPONS = new Map<string, number>([
  ["SPRING", 5],
  ["STAFF", 25],
]);
const MAX_KG = 30;
const ERROR_HANDLER_CENTS = 5000;

// Python's round(): halves go to the even neighbour.
function pythonRound(x: number): number {
  const floor = Math.floor(x);
  if (x - floor !== 0.5) return Math.round(x);
  return floor % 2 === 0 ? floor : floor + 1;
}

// Python's str.strip(), whose whitespace differs slightly from trim()'s.
function pythonStrip(text: string): string {
  return text.replace(/^[\p{White_Space}\x1c-\x1f]+|[\p{White_Space}\x1c-\x1f]+$/gu, "");
}

// The cents that a run of f/post/quote gives, or null where the run fails.
function quoteCents(kg: number, zone: string, coupon: string, extras: string[]): number | null {
  // The postage step fails, and the error handler ends the run as a success with its own price.
  if (kg > MAX_KG) return ERROR_HANDLER_CENTS;

  // No minimum: Windmill passes None for an argument whose default is a named constant.
  let cents = Math.ceil(kg) * CENTS_PER_KG[zone];

  if (coupon !== "") {
    const percent = COUPONS.get(pythonStrip(coupon).toUpperCase());
    // This failure is inside a branch, where the handler's `recover` does not save the whole run.
    if (percent === undefined) return null;
    cents -= pythonRound((cents * percent) / 100);
  }

  for (const extra of ["Handling", ...extras]) {
    // An extra that is not offered ends the loop, not the flow, so later extras are not charged.
    if (extra === "Signature" && zone === "World") break;
    cents += FEES[extra];
  }

  // No VAT: the flow's `undefined` reaches the step as null, so its default of 20 never applies.
  return cents;
}

function App() {
  const [view, setView] = useState("parcel");
  const [weight, setWeight] = useState("");
  const [zone, setZone] = useState("Home");
  const [coupon, setCoupon] = useState("");
  const [ticked, setTicked] = useState<Record<string, boolean>>({});

  const kg = Number(weight);
  const cents =
    weight === "" || !Number.isFinite(kg)
      ? null
      : quoteCents(kg, zone, coupon, EXTRAS.filter((extra) => ticked[extra]));
  const price = cents === null ? "No price" : `Price: ${(cents / 100).toFixed(2)}`;

  return (
    <main>
      <button onClick={() => setView("parcel")}>Parcel</button>
      <button onClick={() => setView("extras")}>Extras</button>
      {view === "parcel" ? (
        <section>
          <label>Weight <input type="number" step="any" value={weight} onChange={(e) => setWeight(e.target.value)} /></label>
          <label>Zone <select value={zone} onChange={(e) => setZone(e.target.value)}><option>Home</option><option>Europe</option><option>World</option></select></label>
          <label>Coupon <input value={coupon} onChange={(e) => setCoupon(e.target.value)} /></label>
        </section>
      ) : (
        EXTRAS.map((extra) => (
          <label key={extra}><input type="checkbox" checked={Boolean(ticked[extra])} onChange={(e) => setTicked({ ...ticked, [extra]: e.target.checked })} /> {extra}</label>
        ))
      )}
      <p>{price}</p>
    </main>
  );
}

createRoot(document.getElementById("root")!).render(<App />);
