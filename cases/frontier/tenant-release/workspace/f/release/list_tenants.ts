export function main() {
  return ["Acme", "Birch"].map((name) => ({ name, server: `f/release/${name.toLowerCase()}` }));
}
