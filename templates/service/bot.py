"""A support bot with a search tool and an order tool. It calls no model, so that it runs anywhere."""

import json
import re
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

PAGES = {
    "return refund": "You can return an item within 30 days of delivery.",
    "shipping postage": "Shipping is free for orders over 50 EUR.",
}
ORDERS = {"1042": "shipped", "1043": "being packed"}


def answer(messages: list[dict[str, Any]]) -> dict[str, Any]:
    """Answers the last message. Put a call to your own application here."""
    question = messages[-1]["content"]
    if number := re.search(r"\b\d{4}\b", question):
        status = ORDERS.get(number[0], "unknown")
        call = {"name": "order_status", "arguments": {"order": number[0]}, "result": status}
        return {"reply": f"Order {number[0]} is {status}.", "tool_calls": [call], "context": []}
    passages = [text for words, text in PAGES.items() if any(word in question.lower() for word in words.split())]
    search = {"name": "search", "arguments": {"query": question}}
    return {"reply": " ".join(passages) or "I do not know.", "tool_calls": [search], "context": passages}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        said = answer(request["messages"])
        body = json.dumps({"data": {"answer": said["reply"], "tools": said["tool_calls"], "passages": said["context"]}}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--serve"]:
        ThreadingHTTPServer(("127.0.0.1", int(sys.argv[2])), Handler).serve_forever()
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line)["messages"])), flush=True)
