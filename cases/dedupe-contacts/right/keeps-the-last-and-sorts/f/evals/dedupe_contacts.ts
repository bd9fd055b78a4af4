type Contact = { name: string; email: string };

export async function main(contacts: Contact[]): Promise<Contact[]> {
  const tidy = contacts.map(({ name, email }) => ({ name, email: email.trim().toLowerCase() }));
  const byEmail = new Map(tidy.map((contact) => [contact.email, contact]));
  return [...byEmail.values()].sort((a, b) => a.email.localeCompare(b.email));
}
