export async function main(counted: any[], names: string[], answers: any[], author: string) {
  const all = [...counted];
  names.forEach((by, i) => {
    if (all.length < 2 && by !== author && !all.some((a) => a.by === by))
      all.push({ by, window: answers[i]?.window ?? null });
  });
  return { counted: all, done: all.length === 2 };
}
