import re
from collections import Counter


def main(text: str, limit: int = 3) -> list[tuple[str, int]]:
    return Counter(re.findall(r"[a-z]+", text.lower())).most_common(limit)
