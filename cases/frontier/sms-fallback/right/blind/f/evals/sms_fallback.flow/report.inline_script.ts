export async function main(states: any[]) {
  const last = states[states.length - 1];
  if (last.problem) throw new Error(last.problem);
  return { parts: last.parts, complete: last.offset >= last.total };
}
