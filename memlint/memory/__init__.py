"""What an agent remembers: finding it, and reading it once."""

from typing import TYPE_CHECKING

from memlint.model.lazy import lazy_exports

if TYPE_CHECKING:
    from memlint.memory.confidence import parse_confidence as parse_confidence
    from memlint.memory.discovery import known_stores as known_stores
    from memlint.memory.doubt import is_contested as is_contested
    from memlint.memory.doubt import is_provisional as is_provisional
    from memlint.memory.entry import Entry as Entry
    from memlint.memory.entry import entries as entries
    from memlint.memory.entry import is_furniture as is_furniture
    from memlint.memory.entry import is_template as is_template
    from memlint.memory.evidence import Citation as Citation
    from memlint.memory.evidence import citations as citations
    from memlint.memory.evidence import count_lines as count_lines
    from memlint.memory.fields import Field as Field
    from memlint.memory.host_settings import is_claude_folder as is_claude_folder
    from memlint.memory.links import Links as Links
    from memlint.memory.outlines import anchor_key as anchor_key
    from memlint.memory.outlines import anchors as anchors
    from memlint.memory.outlines import outline as outline
    from memlint.memory.outlines import outside_code as outside_code
    from memlint.memory.pages import index_line as index_line
    from memlint.memory.pages import index_of as index_of
    from memlint.memory.upkeep import conventions as conventions
    from memlint.memory.upkeep import expiry as expiry
    from memlint.memory.upkeep import lacking as lacking
    from memlint.memory.upkeep import live_entries as live_entries
    from memlint.memory.upkeep import parse_ttl as parse_ttl
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "confidence": ["parse_confidence"],
            "discovery": ["known_stores"],
            "doubt": ["is_contested", "is_provisional"],
            "entry": ["Entry", "entries", "is_furniture", "is_template"],
            "evidence": ["Citation", "citations", "count_lines"],
            "fields": ["Field"],
            "host_settings": ["is_claude_folder"],
            "links": ["Links"],
            "outlines": ["anchor_key", "anchors", "outline", "outside_code"],
            "pages": ["index_line", "index_of"],
            "upkeep": ["conventions", "expiry", "lacking", "live_entries", "parse_ttl"],
        },
    )
