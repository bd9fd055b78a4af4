def main(line: str) -> dict:
    try:
        meter, kwh = line.split(";")
        return {"meter": meter, "kwh": float(kwh)}
    except ValueError:
        return {"rejected": line}
