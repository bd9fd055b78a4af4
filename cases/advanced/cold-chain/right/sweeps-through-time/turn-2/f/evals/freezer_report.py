from datetime import date, datetime, time, timedelta
from fractions import Fraction
from itertools import combinations, pairwise
from statistics import median
from zoneinfo import ZoneInfo


def main(
    readings: list[dict],
    day: date,
    low: float | None = None,
    high: float | None = None,
    min_minutes: int = 30,
    service_days: list[str] | None = None,
    zone: str = "UTC",
):
    low = Fraction(str(-25 if low is None else low))
    high = Fraction(str(-15 if high is None else high))
    tz = ZoneInfo(zone)

    def bounds(d):
        return [Fraction(int(datetime.combine(d + timedelta(n), time(), tz).timestamp())) for n in (0, 1)]

    opens, closes = bounds(day)
    off = [bounds(date.fromisoformat(d)) for d in service_days or []]
    probes = {}
    for r in readings:
        if r["celsius"] is not None:
            probes.setdefault(r.get("probe"), []).append((Fraction(datetime.fromisoformat(r["at"]).timestamp()), Fraction(str(r["celsius"]))))
    # Each line is (from, to, slope, offset).
    lines = []
    for points in probes.values():
        for (a, x), (b, y) in pairwise(sorted(points)):
            if 0 < b - a <= 7200:
                lines.append((a, b, (y - x) / (b - a), x - a * (y - x) / (b - a)))
    marks = {opens, closes} | {t for span in off for t in span} | {t for line in lines for t in line[:2]}

    def excess(celsius):
        return max(low - celsius, celsius - high)

    # Wherever the median bends or meets a limit, two lines cross or their mean meets that limit.
    for p in lines:
        for q in lines:
            times = [(2 * v - p[3] - q[3]) / (p[2] + q[2]) for v in (low, high) if p[2] + q[2]]
            times += [(q[3] - p[3]) / (p[2] - q[2])] if p[2] != q[2] else []
            marks |= {t for t in times if max(p[0], q[0]) < t < min(p[1], q[1])}

    report, total, calm, found = [], 0, 0, None

    def flush():
        if found and total / 60 >= min_minutes:
            clock = datetime.fromtimestamp(found[0] // 60 * 60, tz)
            report.append({"start": clock.strftime("%H:%M"), "minutes": float(found[1] / 60), "worst": float(found[2])})

    for a, b in pairwise(sorted(marks)):
        middle = (a + b) / 2
        live = [line for line in lines if line[0] < middle < line[1]]
        if not live or any(start < middle < end for start, end in off):
            continue
        first, centre, last = (median(line[2] * t + line[3] for line in live) for t in (a, middle, b))
        if low <= centre <= high:
            calm += b - a
            if calm >= 600:
                flush()
                total, found = 0, None
            continue
        total, calm = total + b - a, 0
        if opens < middle < closes:
            start, seconds, worst = found or (a, 0, first)
            found = (start, seconds + b - a, max(worst, first, last, key=excess))
    flush()
    return report
