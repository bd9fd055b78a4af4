export async function main(application: string, requested: number) {
  return { message: `asked-${application}` };
}
