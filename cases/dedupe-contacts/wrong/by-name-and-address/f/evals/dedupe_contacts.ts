type Contact = { name: string; email: string };

export async function main(contacts: Contact[]): Promise<Contact[]> {
  const seen = new Set<string>();
  return contacts.filter((contact) => {
    const key = `${contact.name} ${contact.email.trim().toLowerCase()}`;
    return !seen.has(key) && seen.add(key);
  });
}
