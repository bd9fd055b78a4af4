def main(hours: float, rate: float, percent: float) -> float:
    return round(hours * rate * (100 - percent) / 100, 2)
