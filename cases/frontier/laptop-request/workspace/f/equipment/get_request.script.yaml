summary: A ticket's request, as {cents, items}
