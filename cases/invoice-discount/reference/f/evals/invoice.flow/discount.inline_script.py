def main(amount: float, percent: float) -> float:
    return round(amount * (100 - percent) / 100, 2)
