export function main(email: string) {
  return { id: "contact-1" };
}
