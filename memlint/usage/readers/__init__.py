"""One transcript reader a host."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from memlint.usage.transcript import TranscriptReader


def known_readers() -> "list[TranscriptReader]":
    from memlint.usage.readers.claude import ClaudeReader
    from memlint.usage.readers.codex import CodexReader
    from memlint.usage.readers.gemini import GeminiReader

    # Claude Code's records have the least to tell them by, so it is asked last.
    return [CodexReader(), GeminiReader(), ClaudeReader()]
