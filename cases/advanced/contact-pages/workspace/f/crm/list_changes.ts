export async function main(cursor: string | null) {
  const pages: Record<string, unknown> = {
    start: {
      changes: [
        { tx: 9, op: "set", email: "Al@example.com", fields: { name: "Alma" } },
        { tx: 2, op: "set", email: "al@example.com", fields: { name: "Alba", city: "Rome" } },
        { tx: 2, op: "commit" },
        { tx: 3, op: "delete", email: "ed@example.com" },
      ],
      cursor: "k7",
      more: true,
    },
    k7: {
      changes: [
        { tx: 9, op: "commit" },
        { tx: 3, op: "rollback" },
        { tx: 4, op: "delete", email: "bo@example.com" },
        { tx: 4, op: "set", email: "bo@example.com", fields: { name: "Bob" } },
        { tx: 4, op: "set", email: "cy@example.com", fields: { phone: null } },
        { tx: 4, op: "rename", email: "di@example.com", to: "DI@example.com" },
        { tx: 4, op: "commit" },
      ],
      cursor: "q2",
      more: true,
    },
    q2: {
      changes: [
        { tx: 5, op: "set", email: "ed@example.com", fields: { city: "Oslo" } },
        { tx: 6, op: "set", email: "cy@example.com", fields: { city: "Bern" } },
        { tx: 6, op: "commit" },
      ],
      cursor: "m4",
      more: true,
    },
    m4: {
      changes: [
      ],
      cursor: "t1",
      more: true,
    },
    t1: {
      changes: [
        { tx: 5, op: "rename", email: "al@example.com", to: "tmp@example.com" },
        { tx: 5, op: "rename", email: "bo@example.com", to: "al@example.com" },
        { tx: 5, op: "rename", email: "tmp@example.com", to: "Bo@example.com" },
        { tx: 5, op: "set", email: "bo@example.com", fields: { city: "Graz" } },
        { tx: 5, op: "rename", email: "cy@example.com", to: "ed@example.com" },
        { tx: 5, op: "set", email: "cy@example.com", fields: { name: "Cyd" } },
        { tx: 5, op: "rename", email: "di@example.com", to: "flo@example.com" },
        { tx: 5, op: "delete", email: "flo@example.com" },
        { tx: 5, op: "commit" },
      ],
      cursor: "b8",
      more: true,
    },
    b8: {
      changes: [
        { tx: 7, op: "delete", email: "al@example.com" },
        { tx: 7, op: "set", email: "al@example.com", fields: { city: "Linz" } },
        { tx: 7, op: "rename", email: "al@example.com", to: "bo@example.com" },
        { tx: 7, op: "set", email: "gus@example.com", fields: { name: "Gus" } },
        { tx: 7, op: "rename", email: "gus@example.com", to: "cy@example.com" },
        { tx: 7, op: "rename", email: "di@example.com", to: "hal@example.com" },
        { tx: 7, op: "rename", email: "ed@example.com", to: "di@example.com" },
        { tx: 7, op: "rename", email: "hal@example.com", to: "ivy@example.com" },
        { tx: 7, op: "set", email: "hal@example.com", fields: { name: "Hal" } },
        { tx: 7, op: "commit" },
      ],
      cursor: "z3",
      more: true,
    },
    z3: {
      changes: [
        { tx: 8, op: "set", email: "al@example.com", fields: { name: "Never" } },
      ],
      cursor: "z4",
      more: false,
    },
    old: {
      changes: [
        { tx: 1, op: "set", email: "ed@example.com", fields: { phone: "9" } },
        { tx: 1, op: "commit" },
      ],
      cursor: "old2",
      more: true,
    },
    old2: {
      changes: [
        { tx: 2, op: "set", email: "al@example.com", fields: { phone: "8" } },
        { tx: 3, op: "set", email: "bo@example.com", fields: { phone: "7" } },
        { tx: 3, op: "commit" },
      ],
      cursor: "expired",
      more: true,
    },
    r0: {
      changes: [
        { tx: 4, op: "set", email: "di@example.com", fields: { city: "Riga" } },
        { tx: 1, op: "delete", email: "al@example.com" },
        { tx: 4, op: "commit" },
      ],
      cursor: "r1",
      more: true,
    },
    r1: {
      changes: [
        { tx: 2, op: "set", email: "al@example.com", fields: { phone: "8" } },
        { tx: 1, op: "delete", email: "cy@example.com" },
        { tx: 1, op: "rollback" },
      ],
      cursor: "r2",
      more: true,
    },
    r2: {
      changes: [
        { tx: 3, op: "set", email: "bo@example.com", fields: { phone: "8" } },
        { tx: 2, op: "set", email: "al@example.com", fields: { city: "Kiel" } },
        { tx: 2, op: "commit" },
      ],
      cursor: "r3",
      more: true,
    },
    r3: { changes: [], cursor: "r4", more: false },
  };
  const page = pages[cursor || "start"];
  if (!page) throw new Error("unknown cursor");
  return page;
}
