summary: Find a current customer by their billing email, which is stored in lower case and must match exactly. Returns
  {id}, or null
