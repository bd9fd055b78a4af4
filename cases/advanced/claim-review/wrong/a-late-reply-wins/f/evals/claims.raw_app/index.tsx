import React, { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { backend } from "./wmill";

type Row = { id: number; person: string; team: string };

function Purpose({ id }: { id: number }) {
  const [purpose, setPurpose] = useState("");
  useEffect(() => {
    setPurpose("");
    backend.get_claim({ id }).then((claim) => setPurpose(claim.purpose));
  }, [id]);
  return <p>{purpose}</p>;
}

function App() {
  const [claims, setClaims] = useState<Row[]>([]);
  const [team, setTeam] = useState("All");
  const [open, setOpen] = useState<number>();
  const [notes, setNotes] = useState<Record<number, string>>({});
  const [busy, setBusy] = useState(false);
  const [failed, setFailed] = useState<number>();
  useEffect(() => {
    backend.list_claims({}).then(setClaims);
  }, []);
  const shown = claims.filter((claim) => team === "All" || claim.team === team);
  if (open === undefined) {
    return (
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

  const at = shown.findIndex((claim) => claim.id === open);
  const [previous, next] = [shown[at - 1], shown[at + 1]];
  const note = notes[open] ?? "";
  async function decide(decision: string) {
    setBusy(true);
    try {
      await backend.decide({ id: open, decision, note });
      setClaims(claims.filter((claim) => claim.id !== open));
      setOpen(next?.id);
    } catch {
      setFailed(open);
    }
    setBusy(false);
  }
  return (
    <fieldset disabled={busy}>
      <h1>Claim {open}</h1>
      <Purpose id={open} />
      <label>Note <input value={note} onChange={(e) => setNotes({ ...notes, [open]: e.target.value })} /></label>
      <button onClick={() => decide("approved")}>Approve</button>
      <button disabled={!note.trim()} onClick={() => decide("rejected")}>Reject</button>
      <button disabled={!previous} onClick={() => setOpen(previous.id)}>Previous</button>
      <button disabled={!next} onClick={() => setOpen(next.id)}>Next</button>
      <button onClick={() => setOpen(undefined)}>Back</button>
      {failed === open && <p role="alert">Not saved</p>}
    </fieldset>
  );
}

createRoot(document.getElementById("root")!).render(<App />);
