export async function main(id: any, queue: string, urgent: boolean) {
  return { id, queue, urgent };
}
