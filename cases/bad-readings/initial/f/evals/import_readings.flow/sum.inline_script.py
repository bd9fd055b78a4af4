def main(readings: list[dict]) -> dict:
    return {"imported": len(readings), "total_kwh": sum(reading["kwh"] for reading in readings)}
