def main(hours: float, rate: float) -> float:
    return hours * rate
