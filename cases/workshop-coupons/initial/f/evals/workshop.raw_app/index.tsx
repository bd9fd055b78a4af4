import React, { useState } from "react";
import { createRoot } from "react-dom/client";
import { backend } from "./wmill";

function Checkout() {
  const [seats, setSeats] = useState(1);
  const [quote, setQuote] = useState<{ total: number }>();
  async function update() {
    setQuote(await backend.quote({ seats }));
  }
  return (
    <main>
      <label>
        Seats <input type="number" min={1} value={seats} onChange={(e) => setSeats(e.target.valueAsNumber)} />
      </label>
      <button onClick={update}>Get a quote</button>
      {quote && <p>Total: {quote.total}</p>}
    </main>
  );
}

createRoot(document.getElementById("root")!).render(<Checkout />);
