def main(net: float) -> dict[str, float]:
    tax = round(net * 0.2, 2)
    return {"net": net, "tax": tax, "total": round(net + tax, 2)}
