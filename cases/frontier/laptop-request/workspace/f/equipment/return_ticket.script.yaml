summary: Put a ticket back in the help desk's queue
