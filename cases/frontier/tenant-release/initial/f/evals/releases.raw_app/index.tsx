import React, { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { backend } from "./wmill";

function App() {
  const [tenants, setTenants] = useState<{ name: string }[]>([]);
  useEffect(() => {
    backend.list_tenants({}).then(setTenants);
  }, []);
  return <ul>{tenants.map(({ name }) => <li key={name}>{name}</li>)}</ul>;
}

createRoot(document.getElementById("root")!).render(<App />);
