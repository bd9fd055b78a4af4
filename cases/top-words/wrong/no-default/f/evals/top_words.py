import re
from collections import Counter


def main(text: str, limit: int) -> list[dict[str, str | int]]:
    counts = Counter(re.findall(r"[a-z]+", text.lower()))
    ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    return [{"word": word, "count": count} for word, count in ranked[:limit]]
