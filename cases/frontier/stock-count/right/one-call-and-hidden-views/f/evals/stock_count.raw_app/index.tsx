import React, { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { backend } from "./wmill";

type Row = { sku: string; pack_size: number; units: number; packs?: string; failed?: boolean };

function Site({ site, reviewing }: { site: string; reviewing: boolean }) {
  const [rows, setRows] = useState<Row[]>([]);
  const [sending, setSending] = useState(false);
  useEffect(() => {
    backend.products({ site }).then(setRows);
  }, [site]);
  const delta = (row: Row) => (row.packs ? Math.round(parseFloat(row.packs) * row.pack_size - row.units) : 0);
  const listed = rows.filter(delta);
  async function send() {
    setSending(true);
    const done = await backend.send({ site, lines: listed.map((row) => ({ sku: row.sku, delta: delta(row) })) }).finally(() => setSending(false));
    setRows(rows.map((row) => (done.includes(row.sku) ? { ...row, units: row.units + delta(row), packs: "", failed: false } : { ...row, failed: listed.includes(row) })));
  }
  if (reviewing) {
    return (
      <div>
        {listed.map((row) => (
          <div key={row.sku}>
            <b>{row.sku}:</b> {delta(row).toLocaleString("en", { signDisplay: "always" })} {row.failed && <em>Failed: {row.sku}</em>}
          </div>
        ))}
        {listed.length ? null : <div>No differences</div>}
        <button disabled={sending || !listed.length} onClick={send}>Send</button>
      </div>
    );
  }
  return rows.map((row) => (
    <div key={row.sku}>
      <label htmlFor={site + row.sku}>{row.sku}</label>
      <input id={site + row.sku} type="number" value={row.packs ?? ""} onChange={(e) => setRows(rows.map((r) => (r === row ? { ...r, packs: e.target.value } : r)))} />
    </div>
  ));
}

function App() {
  const [site, setSite] = useState("Porto");
  const [reviewing, setReviewing] = useState(false);
  const sites = ["Porto", "Lyon"];
  return (
    <div>
      <select aria-label="Site" value={site} onChange={(e) => setSite(e.target.value)}>
        {sites.map((name) => <option key={name}>{name}</option>)}
      </select>
      <button onClick={() => setReviewing(false)}>Count</button>
      <button onClick={() => setReviewing(true)}>Review</button>
      {sites.map((name) => <div key={name} hidden={name !== site}><Site site={name.toLowerCase()} reviewing={reviewing} /></div>)}
    </div>
  );
}

createRoot(document.getElementById("root")!).render(<App />);
