"""A loopback stand-in for the model API, which makes the tool calls that it is given."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count


class ScriptedModel(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls = []  # (tool, input), still to make
        self.received = ""  # the conversation as the model last saw it
        self.ids = count()

    def next_block(self, request):
        """A content block's opening and its delta. Side requests, with no tools, get only text."""
        if request.get("tools"):
            self.received = json.dumps(request["messages"], ensure_ascii=False)
            if self.calls:
                tool, arguments = self.calls.pop(0)
                block = {"type": "tool_use", "id": f"toolu_{next(self.ids)}", "name": tool}
                delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
                return block | {"input": {}}, delta
        return {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if "count_tokens" in self.path:
            return self._send("application/json", json.dumps({"input_tokens": 10}))
        block, delta = self.server.next_block(request)
        usage = {"input_tokens": 10, "output_tokens": 1}
        message = {"id": f"msg_{next(self.server.ids)}", "type": "message", "role": "assistant"}
        message |= {"model": request["model"], "content": [], "usage": usage}
        reason = "tool_use" if block["type"] == "tool_use" else "end_turn"
        events = {
            "message_start": {"message": message},
            "content_block_start": {"index": 0, "content_block": block},
            "content_block_delta": {"index": 0, "delta": delta},
            "content_block_stop": {"index": 0},
            "message_delta": {"delta": {"stop_reason": reason}, "usage": usage},
            "message_stop": {},
        }
        stream = (
            f"event: {name}\ndata: {json.dumps({'type': name} | fields)}\n\n"
            for name, fields in events.items()
        )
        return self._send("text/event-stream", "".join(stream))

    def _send(self, content_type, text):
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *arguments):
        pass
