def main(previous: float, current: float) -> dict:
    direction = "up" if current > previous else "down" if current < previous else "flat"
    change = (current - previous) / abs(previous) * 100
    return {"change_percent": change, "direction": direction}
