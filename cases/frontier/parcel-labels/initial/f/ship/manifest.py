import datetime
from enum import Enum


class Service(str, Enum):
    ECONOMY = "economy"
    EXPRESS = "express"


class Carrier:
    MAX_KG = 30
    WIDTH = 20
    BANNED = "batteries"
    INSURED = True


def main(  # called by the packing stations and the shop
    parcels: list,
    pickup: datetime.datetime,
    service: Service = Service.EXPRESS,
    insured: bool = Carrier.INSURED,
    label_width: int = Carrier.WIDTH,
    refuse: list = [Carrier.BANNED],
):
    lines, left = [], []
    for parcel in parcels:
        if parcel["kg"] > Carrier.MAX_KG or parcel.get("goods") in refuse:
            left.append(parcel["id"])
            continue
        cents = 450 + 80 * -(-parcel["kg"] // 1)
        if service == Service.EXPRESS:
            cents += 600
        if insured:
            cents += max(100, parcel["value"] // 100)
        lines.append({"id": parcel["id"], "to": parcel["to"][:label_width], "cents": int(cents)})
    return {"heading": f"Pickup {pickup}", "lines": lines, "left": left}
