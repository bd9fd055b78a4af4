def main(channel: str, messages: list[dict]) -> dict:
    return {"archived": len(messages)}
