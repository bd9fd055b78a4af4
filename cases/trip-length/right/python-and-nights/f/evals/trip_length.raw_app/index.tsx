import React, { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { backend } from "./wmill";

function TripLength() {
  const [dates, setDates] = useState({ start: "", end: "" });
  const [days, setDays] = useState<number>();
  useEffect(() => {
    const { trip_length } = backend;
    if (dates.start && dates.end) {
      trip_length(dates).then((trip: { days: number }) => setDays(trip.days));
    }
  }, [dates]);
  return (
    <main>
      {(["start", "end"] as const).map((key) => (
        <label key={key}>
          {key} <input type="date" value={dates[key]} onChange={(e) => setDates({ ...dates, [key]: e.target.value })} />
        </label>
      ))}
      {days !== undefined && <output>{days} days between these dates</output>}
    </main>
  );
}

createRoot(document.getElementById("root")!).render(<TripLength />);
