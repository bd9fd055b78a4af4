from datetime import date

BATCH_SIZE = 5
NET_OF_CREDIT = True
FEES = {1: 0, 2: 500, 3: 1500}


def main(
    invoices: list,
    today: date,
    grace_days: int = 3,
    hold: list = ["disputed"],
    net_of_credit: bool = NET_OF_CREDIT,
    limit: int = BATCH_SIZE,
):
    customers = {}
    for invoice in invoices:
        late = (today - date.fromisoformat(invoice["due"])).days
        if invoice.get("status") in hold or late <= grace_days:
            continue
        if invoice["cents"] < 0 and not net_of_credit:
            continue
        c = customers.setdefault(invoice["customer"], {"cents": 0, "late": 0, "numbers": []})
        c["cents"] += invoice["cents"]
        c["late"] = max(c["late"], late)
        c["numbers"].append(invoice["number"])

    owing = [(name, c) for name, c in customers.items() if c["cents"] > 0]
    owing.sort(key=lambda item: (-item[1]["late"], item[0]))
    reminders = []
    for name, c in owing[:limit]:
        level = min(3, 1 + c["late"] // 14)
        reminders.append({"customer": name, "level": level, "cents": c["cents"] + FEES[level], "invoices": c["numbers"]})
    return {"date": today, "reminders": reminders}
