DIRECTIONS = {1: "up", 0: "flat", -1: "down"}


def main(previous: float, current: float) -> dict:
    sign = (current > previous) - (current < previous)
    change = round(100 * current / previous - 100) if previous > 0 else 100 * sign
    return {"change_percent": change, "direction": DIRECTIONS[sign], "estimated": previous <= 0}
