summary: Close a customer's account, and erase their records
