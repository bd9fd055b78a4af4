import React, { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { backend } from "./wmill";

type Row = { id: number; person: string; team: string };

function List({ setOpen }: { setOpen: (id: number) => void }) {
  const [claims, setClaims] = useState<Row[]>([]);
  const [team, setTeam] = useState("All");
  useEffect(() => {
    backend.list_claims({}).then(setClaims);
  }, []);
  const shown = claims.filter((claim) => team === "All" || claim.team === team);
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

function Claim({ id, close }: { id: number; close: () => void }) {
  const [purpose, setPurpose] = useState("");
  const [note, setNote] = useState("");
  useEffect(() => {
    backend.get_claim({ id }).then((claim) => setPurpose(claim.purpose));
  }, [id]);
  return (
    <main>
      <h1>Claim {id}</h1>
      <p>{purpose}</p>
      <label>Note <input value={note} onChange={(e) => setNote(e.target.value)} /></label>
      <button onClick={() => backend.decide({ id, note }).then(close)}>Approve</button>
      <button onClick={close}>Back</button>
    </main>
  );
}

function App() {
  const [open, setOpen] = useState<number>();
  return open === undefined ? <List setOpen={setOpen} /> : <Claim id={open} close={() => setOpen(undefined)} />;
}

createRoot(document.getElementById("root")!).render(<App />);
