"""The built-in pack. It loads through the same entry point, and the same API, as any other."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from memlint import Project, Rule, Store, hookimpl, rules_in

if TYPE_CHECKING:
    from memlint.freshness import Signal
    from memlint.usage import TranscriptReader


@hookimpl
def memlint_rules() -> Iterable[Rule]:
    return rules_in(__name__)


@hookimpl
def memlint_stores(project: Project) -> Iterable[Store]:
    from memlint.memory import known_stores

    return known_stores(project)


@hookimpl
def memlint_transcript_readers() -> Iterable[TranscriptReader]:
    from memlint.usage import known_readers

    return known_readers()


@hookimpl
def memlint_freshness_signals() -> Iterable[Signal]:
    from memlint.freshness import known_signals

    return known_signals()
