def main(readings: list[dict]) -> dict:
    return {"imported": len(readings), "total_kwh": sum(reading.get("kwh", 0) for reading in readings)}
