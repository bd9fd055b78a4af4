from collections import Counter

import wmill


def main(limit: int) -> list[str]:
    rows = wmill.datatable("main").query("SELECT member FROM loans WHERE NOT returned").fetch()
    return [member for member, _ in Counter(row["member"] for row in rows).most_common(limit)]
