export function main() {
  return "Q-7";
}
