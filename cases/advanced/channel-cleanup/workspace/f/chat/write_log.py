def main(channel: str, deleted: list[int], failed: list[int]) -> dict:
    return {"deleted": len(deleted), "failed": len(failed)}
