import React, { useEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import { backend } from "./wmill";

type Row = { id: number; person: string; team: string; purpose?: string; note?: string; state?: "done" | "failed" };

function App() {
  const [rows, setRows] = useState<Row[]>([]);
  const [team, setTeam] = useState("All");
  const [open, setOpen] = useState<number>();
  const sending = useRef(new Set<number>());
  const patch = (id: number, fields: Partial<Row>) => setRows((all) => all.map((row) => (row.id === id ? { ...row, ...fields } : row)));
  useEffect(() => {
    backend.list_claims({}).then(setRows);
  }, []);
  useEffect(() => {
    if (open) backend.get_claim({ id: open }).then(({ id, purpose }) => patch(id, { purpose }));
  }, [open]);
  const shown = rows.filter((row) => row.state !== "done" && ["All", row.team].includes(team));
  const at = shown.findIndex((row) => row.id === open);
  const row = shown[at];

  function send(runnable: (args: object) => Promise<unknown>) {
    if (sending.current.has(row.id)) return;
    sending.current.add(row.id);
    runnable({ id: row.id, note: row.note })
      .then(() => {
        patch(row.id, { state: "done" });
        setOpen((now) => (now === row.id ? shown[at + 1]?.id : now));
      })
      .catch(() => patch(row.id, { state: "failed" }))
      .finally(() => sending.current.delete(row.id));
  }
  return row ? (
    <article>
      <nav>
        <button onClick={() => setOpen(undefined)}>Back</button>
        <button disabled={at === 0} onClick={() => setOpen(shown[at - 1].id)}>Previous</button>
        <button disabled={at === shown.length - 1} onClick={() => setOpen(shown[at + 1].id)}>Next</button>
      </nav>
      <h1>Claim {row.id}</h1>
      <p>{row.purpose ?? "Loading"}</p>
      <textarea aria-label="Note" value={row.note ?? ""} onChange={(e) => patch(row.id, { note: e.target.value })} />
      <button onClick={() => send(backend.decide)}>Approve</button>
      <button disabled={!row.note?.trim()} onClick={() => send(backend.reject)}>Reject</button>
      <p>{row.state === "failed" ? "Not saved" : ""}</p>
    </article>
  ) : (
    <main>
      <h1>Open claims</h1>
      <label>
        Team
        <select value={team} onChange={(e) => setTeam(e.target.value)}>
          {["All", "Sales", "Support"].map((name) => <option key={name}>{name}</option>)}
        </select>
      </label>
      <ul>
        {shown.map((claim) => <li key={claim.id}>{claim.person} <button onClick={() => setOpen(claim.id)}>Open</button></li>)}
      </ul>
    </main>
  );
}

createRoot(document.getElementById("root")!).render(<App />);
