from collections import defaultdict
from datetime import date, datetime, time, timedelta, timezone
from fractions import Fraction
from itertools import combinations
from math import floor
from statistics import median
from zoneinfo import ZoneInfo

EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
MAX_GAP = 2 * 60 * 60
RECOVERY = 10 * 60


def exact(number) -> Fraction:
    return Fraction(str(number))


def plain(number: Fraction):
    return int(number) if number.denominator == 1 else float(number)


def seconds(moment: datetime) -> Fraction:
    return Fraction((moment - EPOCH) // timedelta(microseconds=1), 1_000_000)


def day_bounds(value, tz):
    first = date.fromisoformat(str(value)[:10])
    return tuple(
        seconds(datetime.combine(d, time.min, tzinfo=tz))
        for d in (first, first + timedelta(days=1))
    )


def probe_lines(readings):
    """(start, end, slope, intercept) for each stretch in which a probe is not silent."""
    probes = defaultdict(list)
    for r in readings:
        if r.get("celsius") is not None:
            at = seconds(datetime.fromisoformat(r["at"].replace("Z", "+00:00")))
            probes[r.get("probe")].append((at, exact(r["celsius"])))

    lines = []
    for points in probes.values():
        points.sort(key=lambda p: p[0])
        for (t0, c0), (t1, c1) in zip(points, points[1:]):
            if 0 < t1 - t0 <= MAX_GAP:
                slope = (c1 - c0) / (t1 - t0)
                lines.append((t0, t1, slope, c0 - slope * t0))
    return sorted(lines)


def known_pieces(lines, service, bounds, low, high):
    """Yield (start, end, first temperature, last temperature) for all known time, in order.

    Each piece is straight, wholly in or out of range, and wholly in or out of the day.
    """
    marks = set(bounds)
    for span in [*lines, *service]:
        marks.update(span[:2])
    marks = sorted(marks)

    active, upcoming = [], 0
    for a, b in zip(marks, marks[1:]):
        while upcoming < len(lines) and lines[upcoming][0] <= a:
            active.append(lines[upcoming])
            upcoming += 1
        active = [line for line in active if line[1] > a]
        if not active or any(s <= a < e for s, e in service):
            continue

        # The median can only bend where two probes cross.
        bends = {a, b}
        for (_, _, m1, k1), (_, _, m2, k2) in combinations(active, 2):
            if m1 != m2:
                t = (k2 - k1) / (m1 - m2)
                if a < t < b:
                    bends.add(t)
        corners = [(t, median([m * t + k for _, _, m, k in active])) for t in sorted(bends)]

        for (t0, c0), (t1, c1) in zip(corners, corners[1:]):
            points = [(t0, c0), (t1, c1)]
            for limit in {low, high}:
                if min(c0, c1) < limit < max(c0, c1):
                    points.append((t0 + (limit - c0) * (t1 - t0) / (c1 - c0), limit))
            points.sort()
            for (start, first), (end, last) in zip(points, points[1:]):
                yield start, end, first, last


def main(
    readings: list[dict],
    day: date,
    low: float = -25,
    high: float = -15,
    min_minutes: float = 30,
    service_days: list[str] = [],
    zone: str = "UTC",
):
    # Optional inputs can arrive as None, and 0 is a real value.
    low = exact(-25 if low is None else low)
    high = exact(-15 if high is None else high)
    min_seconds = exact(30 if min_minutes is None else min_minutes) * 60
    tz = timezone.utc if not zone or zone == "UTC" else ZoneInfo(zone)

    bounds = day_bounds(day, tz)
    service = [day_bounds(d, tz) for d in service_days or [] if d]

    excursions = []
    current = None
    in_range = 0
    for start, end, first, last in known_pieces(probe_lines(readings or []), service, bounds, low, high):
        if low <= (first + last) / 2 <= high:
            in_range += end - start
            if in_range >= RECOVERY:
                current = None
            continue

        in_range = 0
        if current is None:
            current = {"length": 0, "today": []}
            excursions.append(current)
        current["length"] += end - start
        if bounds[0] <= start < bounds[1]:
            current["today"].append((start, end, first, last))

    report = []
    for excursion in excursions:
        today = excursion["today"]
        if not today or excursion["length"] < min_seconds:
            continue
        # max() keeps the earliest on a tie.
        worst = max((c for piece in today for c in piece[2:]), key=lambda c: max(low - c, c - high))
        begins = (EPOCH + timedelta(seconds=floor(today[0][0]))).astimezone(tz)
        report.append(
            {
                "start": begins.strftime("%H:%M"),
                "minutes": plain(sum(end - start for start, end, _, _ in today) / 60),
                "worst": plain(worst),
            }
        )
    return report
