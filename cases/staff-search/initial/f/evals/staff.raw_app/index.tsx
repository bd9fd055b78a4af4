import React, { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { backend } from "./wmill";

function Directory() {
  const [people, setPeople] = useState<{ name: string; team: string }[]>([]);
  useEffect(() => {
    backend.list_people({}).then(setPeople);
  }, []);
  return (
    <main>
      <h1>Staff</h1>
      <ul>{people.map((person) => <li key={person.name}>{person.name}, {person.team}</li>)}</ul>
    </main>
  );
}

createRoot(document.getElementById("root")!).render(<Directory />);
