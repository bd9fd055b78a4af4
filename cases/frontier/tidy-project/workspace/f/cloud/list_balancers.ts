export function main(project: string) {
  return { count: 0, results: [] };
}
