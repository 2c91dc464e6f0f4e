"""A text model's stand-in, on loopback, which speaks both vendors' HTTP APIs.

    with judge_stand_in(ruling(conciseness=("fail", "Too long.", ["We close"]))) as judge:
        subprocess.run([...], env=os.environ | judge.env("openai"))

Each reply is a function of the request, and the last one repeats.
"""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-judge-key-never-shown-0123456789"
VENDORS = ["openai", "gemini"]


@dataclass
class Asked:
    vendor: str
    path: str
    headers: object
    body: dict

    @property
    def instructions(self):
        if self.vendor == "openai":
            return self.body["messages"][0]["content"]
        return self.body["systemInstruction"]["parts"][0]["text"]

    @property
    def evidence(self):
        if self.vendor == "openai":
            return json.loads(self.body["messages"][1]["content"])
        return json.loads(self.body["contents"][0]["parts"][0]["text"])

    @property
    def questions(self):
        return json.loads(self.instructions.rpartition("\n")[2])

    def last_line_of(self, about):
        parts = self.evidence["transcript"]
        part = next((each for each in parts if each["part"] == about), parts[-1])
        return part["lines"][-1]["text"]


@dataclass
class Raw:
    status: int = 200
    body: object = ""
    headers: dict = field(default_factory=dict)


def saying(text, *, refusal=None, cut_short=False, usage=True):
    def reply(asked):
        if asked.vendor == "openai":
            message = {"role": "assistant", "content": text, "refusal": refusal}
            choice = {"message": message, "finish_reason": "length" if cut_short else "stop"}
            used = {"prompt_tokens": 1000, "completion_tokens": 200, "total_tokens": 1200}
            return Raw(body={"choices": [choice], "usage": used if usage else None})
        if refusal:
            return Raw(body={"promptFeedback": {"blockReason": "SAFETY"}})
        content = {"role": "model", "parts": [{"text": text}]}
        candidate = {"content": content, "finishReason": "MAX_TOKENS" if cut_short else "STOP"}
        used = {"promptTokenCount": 1000, "candidatesTokenCount": 150, "thoughtsTokenCount": 50}
        return Raw(body={"candidates": [candidate], "usageMetadata": used if usage else None})

    return reply


def ruling(*, edit=lambda answers: answers, about=None, usage=True, **by_criterion):
    """Passes everything, but for the criteria given as (verdict, reason, quotations)."""

    def reply(asked):
        answers = []
        for each in asked.questions:
            usual = ("pass", "Nothing is amiss.", [asked.last_line_of(each["about"])])
            given = by_criterion if about in (None, each["about"]) else {}
            verdict, reason, quoted = given.get(each["criterion"], usual)
            answer = {"verdict": verdict, "reason": reason, "quotations": quoted}
            answers.append({"question": each["question"], **answer})
        return saying(json.dumps({"answers": edit(answers)}), usage=usage)(asked)

    return reply


def refusing(status, message="No.", details=(), **headers):
    error = {"error": {"code": status, "message": message, "details": details}}
    return lambda _: Raw(status, error, {k.replace("_", "-"): v for k, v in headers.items()})


def never_answering(asked):
    return None


@dataclass
class StandIn:
    url: str
    requests: list

    def env(self, vendor):
        if vendor == "openai":
            own = {"OPENAI_API_KEY": KEY, "OPENAI_BASE_URL": f"{self.url}/v1"}
        else:
            own = {"GOOGLE_API_KEY": KEY, "GEMINI_BASE_URL": self.url}
        return own | {"EVALUATION_PROVIDER": vendor}


@contextmanager
def judge_stand_in(*replies):
    requests, closing = [], threading.Event()
    replies = replies or [ruling()]

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = json.loads(self.rfile.read(int(self.headers["content-length"])))
            vendor = "openai" if self.path.endswith("/chat/completions") else "gemini"
            reply = replies[min(len(requests), len(replies) - 1)]
            requests.append(asked := Asked(vendor, self.path, self.headers, sent))
            if (raw := reply(asked)) is None:
                closing.wait()
                return
            body = (raw.body if isinstance(raw.body, str) else json.dumps(raw.body)).encode()
            self.send_response(raw.status)
            usual = {"content-type": "application/json", "content-length": str(len(body))}
            for name, value in (usual | raw.headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield StandIn(f"http://127.0.0.1:{server.server_port}", requests)
        finally:
            closing.set()
            server.shutdown()
