def main(channel: str) -> list[dict]:
    if channel == "old":
        return [{"id": n, "flagged": True, "pinned": False} for n in (1290000000000000027, 990000000000000013, 1290000000000000011, 990000000000000007)]
    found = {"general": [(35, True, False), (11, True, False), (12, True, True), (13, False, False), (27, True, False)], "help": [(401, True, False)], "quiet": [(5, False, True)]}
    return [{"id": 1290000000000000000 + n, "flagged": flagged, "pinned": pinned} for n, flagged, pinned in found[channel]]
