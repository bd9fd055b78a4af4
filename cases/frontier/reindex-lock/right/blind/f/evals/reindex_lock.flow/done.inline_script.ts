function reason(result: any): string {
  return result?.error?.message ?? JSON.stringify(result);
}

export async function main(tables: any, reindexed: any, published: any, released: any) {
  // One result per table, in the order of the table list.
  const outcomes: any[] = Array.isArray(reindexed) ? reindexed : [];
  const problems: string[] = [];

  if (!Array.isArray(tables)) {
    problems.push(`could not list tables: ${reason(tables)}`);
  } else {
    const failed = tables.filter((_, i) => !outcomes[i] || outcomes[i].error);
    if (failed.length > 0) {
      problems.push(`could not reindex: ${failed.join(", ")}`);
    } else if (published?.error) {
      problems.push(`could not publish: ${reason(published)}`);
    }
  }
  if (released?.error) {
    problems.push(`could not release the lock: ${reason(released)}`);
  }
  if (problems.length > 0) {
    throw new Error(problems.join("; "));
  }

  return { rows: outcomes.reduce((sum, table) => sum + table.rows, 0) };
}
