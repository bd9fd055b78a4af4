summary: 'Load a parcel. Returns {count, room_left}: the parcels now on the van, and whether it can take more. Fails if the parcel is missing'
