summary: Send the foreman a link to pass a pallet for loading
