def main(line: str) -> dict:
    meter, kwh = line.split(";")
    return {"meter": meter, "kwh": float(kwh)}
