import wmill


def main(limit: int) -> list[str]:
    rows = wmill.datatable().query("SELECT member FROM loans GROUP BY member ORDER BY count(*) DESC, member LIMIT $1", limit).fetch()
    return [row["member"] for row in rows]
