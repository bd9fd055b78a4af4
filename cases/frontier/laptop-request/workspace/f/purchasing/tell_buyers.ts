export async function main(item: string, problem: string) {
  return { task: `task-${item}` };
}
