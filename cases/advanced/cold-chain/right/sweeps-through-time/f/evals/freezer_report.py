import datetime


def main(readings: list, day: datetime.date, low: float = float("-25"), high: float = float("-15"), min_minutes: int = 30, service_days: list = []):
    if str(day) in service_days:
        return []
    midnight = datetime.datetime.fromisoformat(f"{day}T00:00:00+00:00").timestamp()
    known = {
        (datetime.datetime.fromisoformat(r["at"]).timestamp() - midnight) / 60: r["celsius"]
        for r in readings
        if r["celsius"] is not None
    }
    found, current = [], None
    for minute in range(24 * 60):
        celsius = known.get(max((m for m in known if m <= minute), default=None))
        if celsius is None or low <= celsius <= high:
            current = None
            continue
        if current is None:
            current = {"start": "%02d:%02d" % divmod(minute, 60), "minutes": 0, "worst": celsius}
            found.append(current)
        current["minutes"] += 1
        if abs(celsius - (low + high) / 2) > abs(current["worst"] - (low + high) / 2):
            current["worst"] = celsius
    return [f for f in found if f["minutes"] >= min_minutes]
