import React, { useState } from "react";
import { createRoot } from "react-dom/client";
import { quoteCents } from "./price";

const EXTRAS = ["Saturday", "Signature", "Fragile"];

function App() {
  const [view, setView] = useState("parcel");
  const [weight, setWeight] = useState("");
  const [zone, setZone] = useState("Home");
  const [coupon, setCoupon] = useState("");
  const [ticked, setTicked] = useState<Record<string, boolean>>({});

  const cents = weight === "" ? null : quoteCents(Number(weight), zone, coupon, EXTRAS.filter((extra) => ticked[extra]));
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
