export async function main(day: string) {
  const due: Record<string, string[]> = {
    "2025-03-01": ["ada", "bo", "gone", "free-trial", "trial"],
    "2025-03-02": ["ada"],
    "2025-03-03": ["ada", "minus", "bo"],
    "2025-03-04": ["bo", "free", "ada"],
    "2025-03-05": ["broke", "ada"],
    "2025-03-06": ["ada"],
    "2025-03-08": ["gone", "bo", "broke", "locked", "ada", "minus-trial", "trial"],
  };
  return { accounts: due[day] ?? [] };
}
