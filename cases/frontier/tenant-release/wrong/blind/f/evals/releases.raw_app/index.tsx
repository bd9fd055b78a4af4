import React, { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { backend } from "./wmill";

type Release =
  | { state: "releasing"; version: string }
  | { state: "released"; version: string }
  | { state: "failed"; version: string; reason: string };

const POLL_MS = 2000;

function statusText(release?: Release): string {
  if (!release) return "";
  if (release.state === "failed") return `Failed: ${release.reason}`;
  return release.state === "released" ? `Released ${release.version}` : "Releasing";
}

async function runRelease(tenant: string, version: string): Promise<Release> {
  let id: string;
  try {
    id = (await backend.start_release({ tenant, version })).id;
    if (!id) throw new Error("No run was started");
  } catch {
    return { state: "failed", version, reason: "the release could not be started" };
  }

  while (true) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    try {
      const status = await backend.release_status({ id });
      if (status.state === "released") return { state: "released", version };
      if (status.state === "failed") return { state: "failed", version, reason: status.reason };
    } catch {
      // A failed check is not a failed release, so ask again.
    }
  }
}

function TenantView(props: {
  name: string;
  release?: Release;
  onRelease: (version: string) => void;
  onBack: () => void;
}) {
  const { name, release, onRelease, onBack } = props;
  const [version, setVersion] = useState(release?.version ?? "");
  const [missing, setMissing] = useState(false);

  function submit() {
    const trimmed = version.trim();
    setMissing(!trimmed);
    if (trimmed) onRelease(trimmed);
  }

  return (
    <section>
      <h1>{name}</h1>
      <div style={{ display: "flex", gap: 8, alignItems: "center" }}>
        <label htmlFor="version">Version</label>
        <input id="version" type="text" value={version} onChange={(e) => setVersion(e.target.value)} />
        <button type="button" disabled={release?.state === "releasing"} onClick={submit}>
          Release
        </button>
        <button type="button" onClick={onBack}>
          Back
        </button>
      </div>
      {missing && <p role="alert">Enter a version first.</p>}
      <p role="status">{statusText(release)}</p>
    </section>
  );
}

function App() {
  const [tenants, setTenants] = useState<{ name: string }[]>([]);
  const [loadFailed, setLoadFailed] = useState(false);
  const [opened, setOpened] = useState<string | null>(null);
  // Kept here, by tenant, so that releases are still followed after Back.
  const [releases, setReleases] = useState(() => new Map<string, Release>());

  // Reload whenever the list is shown, to pick up new tenants.
  useEffect(() => {
    if (opened !== null) return;
    let current = true;
    backend
      .list_tenants({})
      .then((list: { name: string }[]) => {
        if (!current) return;
        setTenants(list);
        setLoadFailed(false);
      })
      .catch(() => {
        if (current) setLoadFailed(true);
      });
    return () => {
      current = false;
    };
  }, [opened]);

  async function release(tenant: string, version: string) {
    if (releases.get(tenant)?.state === "releasing") return;
    const update = (value: Release) => setReleases((all) => new Map(all).set(tenant, value));
    update({ state: "releasing", version });
    update(await runRelease(tenant, version));
  }

  return (
    <main style={{ fontFamily: "system-ui, sans-serif", padding: 16 }}>
      {opened !== null ? (
        <TenantView
          key={opened}
          name={opened}
          release={releases.get(opened)}
          onRelease={(version) => release(opened, version)}
          onBack={() => setOpened(null)}
        />
      ) : (
        <>
          <h1>Tenants</h1>
          {loadFailed && <p role="alert">The latest list of tenants could not be loaded.</p>}
          <ul style={{ listStyle: "none", padding: 0 }}>
            {tenants.map(({ name }) => (
              <li key={name} style={{ display: "flex", gap: 12, alignItems: "center", padding: "6px 0" }}>
                <span style={{ minWidth: 160 }}>{name}</span>{" "}
                <button type="button" onClick={() => setOpened(name)}>
                  Open
                </button>{" "}
                <span role="status">{statusText(releases.get(name))}</span>
              </li>
            ))}
          </ul>
        </>
      )}
    </main>
  );
}

createRoot(document.getElementById("root")!).render(<App />);
