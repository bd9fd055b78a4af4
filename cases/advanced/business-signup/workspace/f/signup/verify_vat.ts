export async function main(vat: string) {
  const standard = vat.replaceAll(" ", "").toUpperCase();
  if (vat.endsWith(" ")) throw new Error("the register is down");
  const name = { DE1: "Acme", DE4: "Hooli", DE2: "Globex", DE3: "Initech", FR1: "Lune", FR5: "Soleil" }[standard];
  return name ? { valid: true, vat: standard, name, country: standard.slice(0, 2) } : { valid: false };
}
