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

    pieces = []
    for a, b in pairwise(sorted(marks)):
        live = [line[2:] for line in lines if line[0] <= a and b <= line[1]]
        if not live or any(start <= a < end for start, end in off):
            continue
        bends = {(q[1] - p[1]) / (p[0] - q[0]) for p, q in combinations(live, 2) if p[0] != q[0]}
        for s, e in pairwise(sorted({a, b} | {t for t in bends if a < t < b})):
            x, y = (median(m * t + k for m, k in live) for t in (s, e))
            cuts = [(s + (e - s) * (v - x) / (y - x), v) for v in (low, high) if min(x, y) < v < max(x, y)]
            pieces += [(t, u, v, w) for (t, v), (u, w) in pairwise(sorted([(s, x), (e, y), *cuts]))]

    excursions, rest = [], 600
    for piece in pieces:
        if excess((piece[2] + piece[3]) / 2) <= 0:
            rest += piece[1] - piece[0]
            continue
        if rest >= 600:
            excursions.append([])
        excursions[-1].append(piece)
        rest = 0

    report = []
    for whole in excursions:
        today = [p for p in whole if opens <= p[0] < closes]
        if today and sum(p[1] - p[0] for p in whole) >= min_minutes * 60:
            report.append(
                {
                    "start": f"{datetime.fromtimestamp(int(today[0][0]), tz):%H:%M}",
                    "minutes": float(sum(p[1] - p[0] for p in today) / 60),
                    "worst": float(max((v for p in today for v in p[2:]), key=excess)),
                }
            )
    return report
