"""`memlint-hook`: one event on standard input, and at most one reply on standard output.

Most events do not concern us, and each costs the agent a process. So this module, and those
that it reaches on such an event (`event`, `scratch`, `watch`, `tools`, `touched`), import
next to nothing until they find work to do.
"""

import gc
import json
import os
import sys
from _thread import allocate_lock, start_new_thread

from memlint.session.event import Event, Reply

WAIT_SECONDS = 1.0
MAX_EVENT_BYTES = 64 << 20
_CHUNK_BYTES = 1 << 16

_USAGE = "memlint-hook reads one hook event on standard input. `memlint install` sets it up."


def main() -> None:
    """Always exits 0: to the host, 2 means "block", and no failure of ours may do that."""
    gc.disable()
    try:
        if sys.argv[1:] or os.isatty(0):
            print(_USAGE, file=sys.stderr)
        elif (fields := _read_event()) and (reply := respond(Event(fields, dict(os.environ)))):
            print(json.dumps(reply), flush=True)
    except BaseException as error:
        _complain(error)
    finally:
        os._exit(0)  # skips the interpreter's tear-down, and a reader that is still waiting


def respond(event: Event) -> Reply | None:
    match event.name:
        case "PreToolUse":
            from memlint.session.tools import before_tool as handle
        case "PostToolUse" | "PostToolUseFailure":
            from memlint.session.tools import after_tool as handle
        case "SessionStart":
            from memlint.session.start import start_session as handle
        case "SessionEnd":
            from memlint.session.background import end_session as handle
        case "Stop":
            from memlint.session.capture import before_stop as handle
        case "PreCompact":
            from memlint.session.capture import before_compaction as handle
        case _:
            return None
    return handle(event)


def _read_event() -> dict[str, object] | None:
    """Read no further than the object's end, since a host may leave the pipe open."""
    data = bytearray()
    events: list[dict[str, object]] = []
    reading = allocate_lock()

    def read() -> None:
        try:
            while not events and len(data) < MAX_EVENT_BYTES:
                data.extend(chunk := os.read(0, _CHUNK_BYTES))
                if len(chunk) < _CHUNK_BYTES and (fields := _parse(data)):
                    events.append(fields)
                if not chunk:
                    return
        finally:
            reading.release()

    reading.acquire()
    start_new_thread(read, ())
    finished = reading.acquire(timeout=WAIT_SECONDS)
    return events[0] if events else None if finished else _parse(data)


def _parse(data: bytearray) -> dict[str, object] | None:
    if not data[-64:].rstrip().endswith(b"}"):
        return None
    try:
        return dict(json.loads(data.decode("utf-8-sig", "replace")))
    except (ValueError, RecursionError):
        return None


def _complain(error: BaseException) -> None:
    import traceback

    from memlint.report.terminal import printable

    debug = os.environ.get("MEMLINT_DEBUG")
    lines = traceback.format_exception(error) if debug else traceback.format_exception_only(error)
    print(f"memlint-hook: {printable(''.join(lines))}", end="", file=sys.stderr, flush=True)
