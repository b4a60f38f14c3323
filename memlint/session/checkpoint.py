"""A checkpoint: where a session stood when the host was about to compact it."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from memlint.changes.files import current_bytes
from memlint.changes.writer import apply
from memlint.hosts import staging_folder
from memlint.memory.memory import Memory
from memlint.model.plan import Action, Change, Plan, Step
from memlint.report.terminal import one_line
from memlint.session.event import Event
from memlint.session.loading import load_memory
from memlint.session.scratch import file_name
from memlint.session.settling import changed_files
from memlint.session.wording import shorten
from memlint.state.folders import make_private_folder

_TAIL_BYTES = 4 << 20
_MOST_FILES = 50
_MOST_MESSAGES = 4
_MESSAGE_CHARACTERS = 1000


def stage_checkpoint(event: Event) -> None:
    """One file a session; a later compaction adds to it."""
    memory = load_memory(event)
    folder = make_private_folder(staging_folder(memory.project))  # it quotes the conversation
    path = folder / f"checkpoint-{file_name(event.session)}.md"
    text = "\n".join(_lines(event, memory)).encode()

    def plan(_: Memory) -> Plan:
        before = current_bytes(path)
        change = Change(path, before, before + b"\n" + text if before else text, Step.CREATE)
        return Plan((Action("checkpoint", path, "the session is being compacted"),), (change,))

    apply(lambda: memory, plan, memory.project, "checkpoint")


def _lines(event: Event, memory: Memory) -> Iterator[str]:
    transcript = event.text("transcript_path")
    yield f"# Checkpoint of {memory.environment.now:%Y-%m-%d %H:%M}\n"
    yield "Move what still matters into memory, then delete this file."
    yield f"The whole session is in {one_line(transcript)}\n"
    files = changed_files(memory.project, memory.plugins, transcript)[-_MOST_FILES:]
    messages = list(_messages(transcript))
    sections = {
        "Files changed": [one_line(memory.project.relative(path)) for path in files],
        "What the user last asked": _last_words(messages, "user"),
        "What the agent last said": _last_words(messages, "assistant"),
    }
    for heading, items in sections.items():
        if items:
            yield from (f"## {heading}\n", *(f"- {item}" for item in items), "")


def _last_words(messages: list[tuple[str, str]], speaker: str) -> list[str]:
    texts = [text for role, text in messages if role == speaker]
    return [shorten(text, _MESSAGE_CHARACTERS) for text in texts[-_MOST_MESSAGES:]]


def _messages(transcript: str) -> Iterator[tuple[str, str]]:
    """What the user and the agent said in words, from the end of a Claude Code transcript."""
    if not os.path.isfile(transcript):
        return
    with open(transcript, "rb") as file:
        file.seek(max(os.path.getsize(transcript) - _TAIL_BYTES, 0))
        for line in file:
            with suppress(ValueError, LookupError, TypeError, RecursionError):
                record = json.loads(line)
                if record["type"] in ("user", "assistant") and (text := _words(record)):
                    yield record["type"], text


def _words(record: dict[str, Any]) -> str:
    if record.get("isMeta") or record.get("isCompactSummary"):
        return ""
    content = record["message"]["content"]
    blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
    text = " ".join(block["text"] for block in blocks if block["type"] == "text")
    return "" if text.startswith(("<command-", "<local-command-")) else text.strip()
