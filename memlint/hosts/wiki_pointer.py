"""No host loads a wiki by itself: something that it does load has to say where the wiki is."""

import re
from collections.abc import Iterator

from memlint.hosts.hooks import declared_hooks, hook_files
from memlint.hosts.scripts import hook_code
from memlint.memory.memory import Memory
from memlint.memory.store import Store
from memlint.model.kinds import Kind

_SIGNPOSTS = (Kind.INSTRUCTIONS, Kind.RULE, Kind.INDEX, Kind.SKILL, Kind.COMMAND, Kind.AGENT)
_INJECTING_EVENTS = ("SessionStart", "UserPromptSubmit")


def is_pointed_to(store: Store, memory: Memory) -> bool:
    """Whether an instruction file, an index, a skill or a hook names this store."""
    name = store.root.name.removesuffix(".md").lower()
    spellings = {name, re.sub("[-_]", " ", name)}
    words = [spelling.encode(errors="surrogateescape") for spelling in spellings]
    return any(word in text.lower() for text in _signposts(store, memory) for word in words) or any(
        b"memlint" in text
        for text in _injecting_hooks(memory)  # its brief names the wiki
    )


def _signposts(store: Store, memory: Memory) -> Iterator[bytes]:
    for kind in _SIGNPOSTS:
        yield from (d.data for d in memory.select([kind]) if d.store is not store)
    yield from _injecting_hooks(memory)


def _injecting_hooks(memory: Memory) -> Iterator[bytes]:
    for document in memory.shared(hook_files):
        for hook in declared_hooks(document).hooks:
            if hook.event in _INJECTING_EVENTS:
                yield hook_code(document, hook, memory).encode()
