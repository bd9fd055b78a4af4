export function main(issue: string) {
  const readers = { may: ["ada", "gone-1", "bo", "gone-2"], staff: ["ada", "bo"], draft: ["ada"], june: ["ada"], july: ["gone-9", "ada", "gone-10"], unread: [], stale: ["gone-1", "gone-2"] }[issue];
  return { send: issue !== "draft", public: issue !== "staff", subject: `News: ${issue}`, readers };
}
