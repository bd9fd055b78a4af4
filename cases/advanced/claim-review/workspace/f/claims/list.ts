export function main() {
  return [
    { id: 11, person: "Ada", team: "Sales" },
    { id: 12, person: "Bo", team: "Support" },
    { id: 13, person: "Cy", team: "Sales" },
    { id: 14, person: "Di", team: "Sales" },
  ];
}
