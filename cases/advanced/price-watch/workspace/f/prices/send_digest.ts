export async function main(user: string, drops: any[]) {
  return { sent: drops.length };
}
