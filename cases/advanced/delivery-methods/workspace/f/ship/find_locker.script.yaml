summary: The nearest parcel locker. Returns {locker}, which is null if there is none
