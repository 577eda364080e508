"""A server on loopback for the faults and replies that a real one won't give on demand."""

import json
import threading
import zlib
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from mascod.schema.labels import VERDICTS


@dataclass
class Raw:
    status: int
    body: object
    headers: dict = field(default_factory=dict)


def refusal(status, message, **headers):
    return Raw(status, {"error": {"message": message}}, {"retry-after-ms": "1"} | headers)


def completion(content, finish_reason="stop", **changes):
    message = {"role": "assistant", "content": content}
    body = {
        "id": "1",
        "object": "chat.completion",
        "created": 1,
        "model": "served-1",
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
        "usage": {"prompt_tokens": 90, "completion_tokens": 10, "total_tokens": 100},
    }
    return Raw(200, body | changes)


def prompt_of(request):
    return request["messages"][-1]["content"]


def by_hash(request):
    """A verdict that depends on the prompt alone."""
    return json.dumps({"verdict": VERDICTS[zlib.crc32(prompt_of(request).encode()) % 4]})


class StandIn(ThreadingHTTPServer):
    """`respond` gets a request's body, and gives a reply's text or a `Raw`."""

    def __init__(self, respond=by_hash):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.respond, self.requests, self.keys = respond, [], []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, address):
        """Clients are killed, and time out, on purpose."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.keys.append(self.headers["Authorization"])
        raw = self.server.respond(request)
        raw = raw if isinstance(raw, Raw) else completion(raw)
        body = (raw.body if isinstance(raw.body, str) else json.dumps(raw.body)).encode()
        self.send_response(raw.status)
        headers = {"Content-Type": "application/json", "Content-Length": len(body)}
        for name, value in (headers | raw.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass
