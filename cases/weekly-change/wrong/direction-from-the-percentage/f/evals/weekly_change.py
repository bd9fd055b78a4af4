def main(previous: float, current: float) -> dict:
    change = (current - previous) / previous * 100 if previous else current
    direction = "up" if change > 0 else "down" if change < 0 else "flat"
    return {"change_percent": change, "direction": direction}
