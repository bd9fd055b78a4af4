summary: Update a contact (TypeScript). A field that is not passed keeps its value, null erases it, and any text is stored as it is.
  Returns the contact, {id, phone, owner}. Fails for an unknown id or owner
