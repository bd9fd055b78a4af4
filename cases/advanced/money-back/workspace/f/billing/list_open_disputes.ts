export function main() {
  return [];
}
