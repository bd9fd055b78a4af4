from datetime import date, datetime, time, timedelta, timezone


def to_date(value) -> date:
    return date.fromisoformat(str(value)[:10])


def to_utc(value: str) -> datetime:
    return datetime.fromisoformat(value.replace("Z", "+00:00")).astimezone(timezone.utc)


def main(
    readings: list[dict],
    day: date,
    low: float = -25,
    high: float = -15,
    min_minutes: float = 30,
    service_days: list[str] = [],
):
    # Optional inputs can arrive as None, and 0 is a real value.
    low = -25 if low is None else low
    high = -15 if high is None else high
    min_minutes = 30 if min_minutes is None else min_minutes

    day = to_date(day)
    if day in {to_date(d) for d in service_days or [] if d}:
        return []

    day_start = datetime.combine(day, time.min, tzinfo=timezone.utc)
    day_end = day_start + timedelta(days=1)

    points = sorted(
        ((to_utc(r["at"]), r["celsius"]) for r in readings or [] if r.get("celsius") is not None),
        key=lambda p: p[0],
    )

    stretches = []
    current = None
    for i, (at, celsius) in enumerate(points):
        start = max(at, day_start)
        end = min(points[i + 1][0], day_end) if i + 1 < len(points) else day_end
        if end <= start:
            continue  # This reading never held during the day.

        distance = round(max(low - celsius, celsius - high), 9)
        if low <= celsius <= high:
            current = None
        elif current is None:
            current = {"start": start, "end": end, "worst": celsius, "distance": distance}
            stretches.append(current)
        else:
            current["end"] = end
            if distance > current["distance"]:
                current["worst"] = celsius
                current["distance"] = distance

    report = []
    for s in stretches:
        minutes = (s["end"] - s["start"]).total_seconds() / 60
        if minutes >= min_minutes:
            report.append(
                {
                    "start": s["start"].strftime("%H:%M"),
                    "minutes": int(minutes) if minutes.is_integer() else minutes,
                    "worst": s["worst"],
                }
            )
    return report
