summary: Tell the warehouse what to load where
