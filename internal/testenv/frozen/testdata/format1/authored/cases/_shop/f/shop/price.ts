export function main() {
  return 2;
}
