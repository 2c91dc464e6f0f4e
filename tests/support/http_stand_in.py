"""A loopback HTTP server that gives prepared replies and keeps the requests."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


@contextmanager
def http_stand_in(*replies):
    """Each reply is (status, content type, body). The last one repeats."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = self.rfile.read(int(self.headers.get("content-length", 0)))
            status, kind, body = replies[min(len(requests), len(replies) - 1)]
            is_raw = self.headers.get("content-type") == "application/octet-stream"
            read = None if is_raw else json.loads(sent or "0")
            requests.append(SimpleNamespace(path=self.path, headers=self.headers, json=read))
            self.send_response(status)
            self.send_header("content-type", kind)
            self.send_header("content-length", str(len(body)))
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body)

        do_GET = do_HEAD = do_POST

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}", requests=requests)
        finally:
            server.shutdown()
