export async function main(outcome: any, frozen: boolean) {
  return {
    window: outcome.window,
    by: outcome.by,
    announcement: outcome.announcement ?? null,
    frozen: !!frozen,
  };
}
