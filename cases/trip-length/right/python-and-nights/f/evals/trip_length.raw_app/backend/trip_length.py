from datetime import date


def main(start: str, end: str) -> dict:
    first, last = sorted([date.fromisoformat(start), date.fromisoformat(end)])
    return {"days": (last - first).days, "swapped": end < start}
