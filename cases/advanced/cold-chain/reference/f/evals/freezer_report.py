from datetime import date, datetime, time, timedelta, timezone
from itertools import groupby


def main(
    readings: list[dict],
    day: date,
    low: float | None = None,
    high: float | None = None,
    min_minutes: int = 30,
    service_days: list[str] | None = None,
):
    # Windmill does not take a negative number in the signature for a default.
    low = -25 if low is None else low
    high = -15 if high is None else high
    if day.isoformat() in (service_days or []):
        return []
    opens = datetime.combine(day, time(), timezone.utc)
    closes = opens + timedelta(days=1)
    points = sorted((datetime.fromisoformat(r["at"]), r["celsius"]) for r in readings if r["celsius"] is not None)
    ends = [at for at, _ in points[1:]] + [closes]
    spans = [(max(at, opens), min(end, closes), celsius) for (at, celsius), end in zip(points, ends)]

    def excess(span):
        return max(low - span[2], span[2] - high)

    report = []
    for out, group in groupby((s for s in spans if s[0] < s[1]), lambda s: excess(s) > 0):
        stretch = list(group)
        start = stretch[0][0].astimezone(timezone.utc)
        minutes = (stretch[-1][1] - start) / timedelta(minutes=1)
        if out and minutes >= min_minutes:
            report.append({"start": f"{start:%H:%M}", "minutes": minutes, "worst": max(stretch, key=excess)[2]})
    return report
