import React, { useEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import { backend } from "./wmill";

type Row = { id: number; person: string; team: string };
type Decision = "approved" | "rejected";

function List(props: { claims: Row[]; team: string; setTeam: (team: string) => void; setOpen: (id: number) => void }) {
  const { claims, team, setTeam, setOpen } = props;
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
        {claims.map((claim) => <li key={claim.id}>{claim.person} <button onClick={() => setOpen(claim.id)}>Open</button></li>)}
      </ul>
    </main>
  );
}

function Purpose({ id }: { id: number }) {
  const [loaded, setLoaded] = useState<{ id: number; text: string }>();
  useEffect(() => {
    let current = true;
    backend.get_claim({ id }).then(
      (claim: { purpose: string }) => current && setLoaded({ id, text: claim.purpose }),
      () => current && setLoaded({ id, text: "The purpose could not be loaded" }),
    );
    return () => {
      current = false;
    };
  }, [id]);
  return <p>{loaded?.id === id ? loaded.text : "Loading…"}</p>;
}

function Claim(props: {
  id: number;
  note: string;
  saving: boolean;
  failed: boolean;
  previous?: number;
  next?: number;
  setNote: (note: string) => void;
  decide: (decision: Decision) => void;
  setOpen: (id?: number) => void;
}) {
  const { id, note, saving, failed, previous, next, setNote, decide, setOpen } = props;
  // The second half of a double click could otherwise land on the following claim.
  const onDecide = (decision: Decision) => (e: React.MouseEvent) => {
    if (!(e.detail > 1)) decide(decision);
  };
  return (
    <main>
      <h1>Claim {id}</h1>
      <Purpose id={id} />
      <label>Note <input value={note} onChange={(e) => setNote(e.target.value)} /></label>
      <button disabled={saving} onClick={onDecide("approved")}>Approve</button>
      <button disabled={saving || !note.trim()} onClick={onDecide("rejected")}>Reject</button>
      <button disabled={previous === undefined} onClick={() => setOpen(previous)}>Previous</button>
      <button disabled={next === undefined} onClick={() => setOpen(next)}>Next</button>
      <button onClick={() => setOpen(undefined)}>Back</button>
      {failed && <p role="alert">Not saved</p>}
    </main>
  );
}

function App() {
  const [claims, setClaims] = useState<Row[]>([]);
  const [team, setTeam] = useState("All");
  const [open, setOpen] = useState<number>();
  const [notes, setNotes] = useState<Record<number, string>>({});
  const [statuses, setStatuses] = useState<Record<number, "saving" | "failed" | "decided">>({});
  // Claims whose decision is on its way or recorded.
  const sent = useRef(new Set<number>());

  const onList = open === undefined;
  useEffect(() => {
    if (!onList) return;
    let current = true;
    backend.list_claims({}).then((rows: Row[]) => current && setClaims(rows), console.error);
    return () => {
      current = false;
    };
  }, [onList]);

  const shown = claims.filter((claim) => statuses[claim.id] !== "decided" && (team === "All" || claim.team === team));
  const latestShown = useRef(shown);
  latestShown.current = shown;

  async function decide(id: number, decision: Decision) {
    if (sent.current.has(id)) return;
    sent.current.add(id);
    setStatuses((all) => ({ ...all, [id]: "saving" }));
    try {
      await backend.decide({ id, decision, note: notes[id] ?? "" });
    } catch {
      sent.current.delete(id);
      setStatuses((all) => ({ ...all, [id]: "failed" }));
      return;
    }
    const list = latestShown.current;
    const at = list.findIndex((claim) => claim.id === id);
    const following = at < 0 ? undefined : list[at + 1]?.id;
    latestShown.current = list.filter((claim) => claim.id !== id);
    setStatuses((all) => ({ ...all, [id]: "decided" }));
    // Move on only if the user has not gone elsewhere meanwhile.
    setOpen((now) => (now === id ? following : now));
  }

  if (open === undefined) return <List claims={shown} team={team} setTeam={setTeam} setOpen={setOpen} />;

  const index = shown.findIndex((claim) => claim.id === open);
  return (
    <Claim
      id={open}
      note={notes[open] ?? ""}
      saving={statuses[open] === "saving" || statuses[open] === "decided"}
      failed={statuses[open] === "failed"}
      previous={index > 0 ? shown[index - 1].id : undefined}
      next={index >= 0 ? shown[index + 1]?.id : undefined}
      setNote={(note) => setNotes((all) => ({ ...all, [open]: note }))}
      decide={(decision) => decide(open, decision)}
      setOpen={setOpen}
    />
  );
}

createRoot(document.getElementById("root")!).render(<App />);
