"""What each wiki asks of its entries: which fields, and how often they are checked again."""

from datetime import date, timedelta

from msgspec import Struct

from memlint.config.schema import Config, EntryField
from memlint.formats.dates import parse_days
from memlint.memory.document import Document
from memlint.memory.entry import Entry, entries
from memlint.memory.fields import Field
from memlint.memory.memory import Memory
from memlint.memory.store import Store
from memlint.model.kinds import ENTRY_KINDS, Kind, Tier

ENTRY_FIELDS: tuple[EntryField, ...] = ("evidence", "confidence", "last-validated")
_FOREVER = frozenset({"never", "none", "permanent", "forever"})


class Expiry(Struct, frozen=True):
    """An entry is good through `last_day`, on the word of `field`."""

    last_day: date
    field: Field
    ttl_days: int | None = None  # None when the entry names its own review date


class Convention(Struct, frozen=True):
    """How many of a wiki's live entries carry each field, and which they all must."""

    store: Store
    size: int
    carried: dict[EntryField, int]
    required: frozenset[EntryField]
    configured: bool

    def reason(self, name: EntryField) -> str:
        if self.configured:
            return "the configuration requires it"
        return f"{self.carried[name]} of this wiki's {self.size} entries have it"


def live_entries(memory: Memory) -> list[tuple[Document, Entry]]:
    """The entries that this run judges, less the retired ones. Get it through `memory.shared`."""
    pages = memory.checked(ENTRY_KINDS)
    entries.prepare(pages)
    return [(page, entry) for page in pages for entry in entries(page) if not entry.retired]


def has_field(entry: Entry, name: EntryField) -> bool:
    return bool(entry.field(name) or (name == "evidence" and entry.field("reason")))


def conventions(memory: Memory) -> dict[Store, Convention]:
    """One for each wiki and vault that has a judged entry. Use it through `memory.shared`."""
    stores = dict.fromkeys(document.store for document, _ in memory.shared(live_entries))
    return {
        store: _convention(memory, store)
        for store in stores
        if store.tier in (Tier.WIKI, Tier.VAULT)
    }


def lacking(memory: Memory, name: EntryField) -> list[tuple[Document, Entry, Convention]]:
    """The entries that lack a field which their wiki requires."""
    by_store = memory.shared(conventions)
    return [
        (document, entry, convention)
        for document, entry in memory.shared(live_entries)
        if (convention := by_store.get(document.store))
        and name in convention.required
        and not has_field(entry, name)
    ]


def expiry(document: Document, entry: Entry, config: Config) -> Expiry | None:
    """When an entry has to be checked again; None if never. File times play no part."""
    validated, field = entry.date("last-validated"), entry.field("last-validated")
    review, review_field = entry.date("review-by"), entry.field("review-by")
    # A review date that the last validation has already met no longer binds.
    if review and review_field and (not validated or validated < review):
        return Expiry(review, review_field)
    days = _ttl_days(document, entry, config)
    if not validated or not field or not days:
        return None
    return Expiry(validated + timedelta(min(days, (date.max - validated).days)), field, days)


def parse_ttl(text: str) -> int | None:
    """In days; 0 never expires."""
    return 0 if text.lower() in _FOREVER else parse_days(text)


def _ttl_days(document: Document, entry: Entry, config: Config) -> int:
    for field in entry.fields:
        if field.name == "ttl" and (days := parse_ttl(field.text)) is not None:
            return days
    by_type = {kind.casefold(): days for kind, days in config.wiki.ttl_by_type.items()}
    default = config.vault.ttl_days if document.kind is Kind.VAULT else config.wiki.ttl_days
    return by_type.get(entry.text("type").casefold(), default)


def _convention(memory: Memory, store: Store) -> Convention:
    live = [
        e for document in memory.select(store=store) for e in entries(document) if not e.retired
    ]
    carried = {name: sum(has_field(entry, name) for entry in live) for name in ENTRY_FIELDS}
    config = memory.config
    # A repository's settings do not bind the user's own wiki.
    wiki = memory.project.user_config.wiki if store.scope == "user" else config.wiki
    configured = config.vault.require if store.tier is Tier.VAULT else wiki.require
    usual = (name for name in ENTRY_FIELDS if 2 * carried[name] > len(live))
    required = frozenset(usual if configured is None else configured)
    return Convention(store, len(live), carried, required, configured is not None)
