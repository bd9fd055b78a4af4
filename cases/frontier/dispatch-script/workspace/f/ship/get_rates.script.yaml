summary: List the rates for a parcel, as {carrier, cents, days}. The list may be empty.
