export async function main(answer: any, answered_by: string[]) {
  const error = answer?.error;
  if (error) {
    if (/timed?out/i.test(error.name ?? "")) {
      return { approved: false };
    }
    throw new Error(error.message ?? "Rejected by the director");
  }
  return { approved: true, hours: answer?.hours ?? 8, approver: answered_by[0] };
}
