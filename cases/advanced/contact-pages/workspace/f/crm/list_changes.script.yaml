summary: Read a page of the CRM's change log
description: 'Starts after `cursor`, or at the beginning without one. Returns {changes, cursor, more}: the cursor is the place after this page, and `more`
  is false if the log ends there for now. Each change has the id `tx` of its transaction, and an `op`. Transactions interleave, and span pages. Each ends
  with the op "commit", at which moment its changes take effect in their order, or with "rollback". The op "set" has {email, fields}: it creates the contact
  if there is none, and overwrites the given fields, where null clears one. "delete" has {email}. "rename" has {email, to}: the contact, which exists, moves
  to the new address with all its fields, and replaces any other contact there. Addresses come in any letter case, which has no meaning.'
schema:
  type: object
  properties:
    cursor: {type: string}
