export function main(rejects: { line: number; reason: string }[]) {
  return { reported: rejects.length };
}
