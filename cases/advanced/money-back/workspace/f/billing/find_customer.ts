export function main(email: string) {
  return email.toLowerCase() === "ada@home.io" ? { id: "ada" } : null;
}
