summary: Change our address book
description: Addresses must be in lower case, and no list may have two entries for one address. First it deletes the addresses in `remove`. Then it makes
  all the moves in `move`, [{from, to}], at the same instant; it throws if two contacts would end up at one address. Last it applies `set`, [{email, fields}],
  which creates the contact if there is none, and overwrites the given fields, where null clears one. Removing or moving an address that has no contact
  does nothing. Returns the whole book.
schema:
  type: object
  required: [remove, move, set]
  properties:
    remove: {type: array}
    move: {type: array}
    set: {type: array}
