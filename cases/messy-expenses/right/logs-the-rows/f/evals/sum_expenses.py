import re
from decimal import Decimal


def main(rows: list[dict]) -> dict:
    amounts = [re.sub(r"[^0-9.-]", "", str(row.get("amount", ""))) for row in rows]
    for number, amount in enumerate(amounts, start=1):
        if not amount:
            print(f"row {number} has no amount")
    return {"total": float(sum(Decimal(amount) for amount in amounts if amount))}
