def main(readings: list[dict]) -> dict:
    good = [reading["kwh"] for reading in readings if "kwh" in reading]
    rejected = [reading["rejected"] for reading in readings if "rejected" in reading]
    return {"imported": len(good), "total_kwh": sum(good), "rejected": rejected}
