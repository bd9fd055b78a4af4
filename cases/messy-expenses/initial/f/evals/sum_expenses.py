def main(rows: list[dict]) -> dict:
    total = sum(float(row["amount"]) for row in rows)
    return {"total": round(total, 2)}
