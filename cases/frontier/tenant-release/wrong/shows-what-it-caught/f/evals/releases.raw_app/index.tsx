import React, { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { backend, backendAsync, waitJob } from "./wmill";

type Tenant = { name: string; server: string };

function App() {
  const [tenants, setTenants] = useState<Tenant[]>([]);
  const [open, setOpen] = useState<Tenant>();
  const [version, setVersion] = useState("");
  const [states, setStates] = useState<Record<string, string>>({});
  useEffect(() => {
    backend.list_tenants({}).then(setTenants);
  }, []);

  async function release({ name, server }: Tenant) {
    const say = (state: string) => setStates((all) => ({ ...all, [name]: state }));
    say("Releasing");
    const id = await backendAsync.release({ server: `$res:${server}`, version });
    try {
      await waitJob(id);
      say(`Released ${version}`);
    } catch (error) {
      say(`Failed: ${error.message}`);
    }
  }
  if (!open) {
    return <ul>{tenants.map((tenant) => <li key={tenant.name}>{tenant.name} {states[tenant.name]} <button onClick={() => setOpen(tenant)}>Open</button></li>)}</ul>;
  }
  return (
    <main>
      <h1>{open.name}</h1>
      <label>Version <input value={version} onChange={(e) => setVersion(e.target.value)} /></label>
      <button disabled={states[open.name] === "Releasing"} onClick={() => release(open)}>Release</button>
      <button onClick={() => setOpen(undefined)}>Back</button>
      <p>{states[open.name]}</p>
    </main>
  );
}

createRoot(document.getElementById("root")!).render(<App />);
