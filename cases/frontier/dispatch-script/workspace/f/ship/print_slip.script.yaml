summary: Print a packing slip. Gives {job}.
