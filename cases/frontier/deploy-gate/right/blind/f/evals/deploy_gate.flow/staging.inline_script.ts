export async function main() {
  return { window: "now", by: [], announcement: null };
}
