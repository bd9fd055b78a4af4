import React, { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { backend } from "./wmill";

type Product = { sku: string; pack_size: number; units: number };

function App() {
  const [site, setSite] = useState("porto");
  const [view, setView] = useState("count");
  const [products, setProducts] = useState<Record<string, Product[]>>({});
  const [counts, setCounts] = useState<Record<string, string>>({});
  const [failed, setFailed] = useState<string[]>([]);
  const [busy, setBusy] = useState(false);
  const load = () => backend.list_products({ site }).then((list) => setProducts((all) => ({ ...all, [site]: list })));
  useEffect(() => {
    load();
  }, [site]);
  const countOf = (sku: string) => counts[`${site}/${sku}`] ?? "";
  const setCount = (sku: string, packs: string) => setCounts((all) => ({ ...all, [`${site}/${sku}`]: packs }));
  const here = products[site] ?? [];
  const differences = here
    .filter((p) => countOf(p.sku) !== "")
    .map((p) => ({ sku: p.sku, delta: Math.round(Number(countOf(p.sku)) * p.pack_size) - p.units }))
    .filter((d) => d.delta !== 0);

  async function send() {
    setBusy(true);
    const refused = [];
    for (const { sku, delta } of differences) {
      const { ok } = await backend.adjust({ site, sku, delta }).catch(() => ({ ok: false }));
      if (ok) setCount(sku, "");
      else refused.push(sku);
    }
    setFailed(refused);
    await load();
    setBusy(false);
  }
  return (
    <main>
      <label>
        Site
        <select value={site} onChange={(e) => setSite(e.target.value)}>
          <option value="porto">Porto</option>
          <option value="lyon">Lyon</option>
        </select>
      </label>
      <button onClick={() => setView("count")}>Count</button>
      <button onClick={() => setView("review")}>Review</button>
      {view === "count" ? (
        here.map(({ sku }) => (
          <p key={sku}>
            <label>{sku} <input type="number" step="any" value={countOf(sku)} onChange={(e) => setCount(sku, e.target.value)} /></label>
          </p>
        ))
      ) : (
        <section>
          <ul>{differences.map(({ sku, delta }) => <li key={sku}>{sku}: {delta > 0 ? `+${delta}` : delta}</li>)}</ul>
          {differences.length === 0 && <p>No differences</p>}
          <button disabled={busy || differences.length === 0} onClick={send}>Send</button>
          {failed.map((sku) => <p key={sku}>Failed: {sku}</p>)}
        </section>
      )}
    </main>
  );
}

createRoot(document.getElementById("root")!).render(<App />);
