summary: 'A depot''s vans for today. Returns [{id, parcels: [id], chilled}]'
