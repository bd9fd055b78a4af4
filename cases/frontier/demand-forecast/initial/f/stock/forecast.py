import math

import pandas as pd


def main(counts: list, lead_days: int):
    df = pd.DataFrame(counts, columns=["sku", "day", "sold"]).astype({"day": "datetime64[ns]", "sold": float})
    forecasts = []
    for sku, rows in df.groupby("sku"):
        # A day without a count is unknown, which is not the same as selling nothing.
        daily = rows.set_index("day")["sold"].resample("D").sum(min_count=1)
        if daily.count() < 2:
            continue
        level = daily.ewm(alpha=0.5, adjust=False).mean().iloc[-1]
        safety = 1.65 * daily.std() * math.sqrt(lead_days)
        forecasts.append({"sku": sku, "per_day": float(level), "reorder_at": math.ceil(level * lead_days + safety)})
    return forecasts
