def main(rows: list[dict]) -> dict:
    total, without_amount = 0.0, 0
    for row in rows:
        amount = str(row["amount"]).replace("$", "").replace(",", "").strip()
        if amount:
            total += float(amount)
        else:
            without_amount += 1
    return {"total": round(total, 2), "rows_without_amount": without_amount}
