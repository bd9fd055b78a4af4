export async function main() {
  return { queue: "vip", urgent: true };
}
