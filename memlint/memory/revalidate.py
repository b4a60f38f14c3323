"""Recording that someone has checked an entry. Nothing else moves a validation date."""

from collections.abc import Sequence

from memlint.memory.document import Document
from memlint.memory.entry import Entry, entries
from memlint.memory.memory import Memory
from memlint.memory.stamping import set_field
from memlint.model.errors import MemlintError
from memlint.model.kinds import ENTRY_KINDS
from memlint.model.plan import Action, Edit, Plan


def plan_revalidation(memory: Memory, titles: Sequence[str] = ()) -> Plan:
    """Stamp the entries of the named pages; with `titles`, those whose title holds one."""
    chosen = [
        (document, entry)
        for document in memory.judged
        if document.kind in ENTRY_KINDS
        for entry in _readable_entries(document)
        if not titles or any(title.casefold() in entry.title.casefold() for title in titles)
    ]
    if not chosen:
        which = f" titled {' or '.join(titles)}" if titles else ""
        raise MemlintError(
            f"found no wiki entry or note{which} in {', '.join(map(str, memory.project.named))}"
        )
    return plan_stamps(chosen, memory)


def plan_stamps(chosen: Sequence[tuple[Document, Entry]], memory: Memory) -> Plan:
    actions = []
    edits: dict[Document, list[Edit]] = {}
    for document, entry in chosen:
        if entry.date("last-validated") != memory.today:
            edit = set_field(document, entry, "last-validated", memory.today.isoformat())
            edits.setdefault(document, []).append(edit)
            was = entry.date("last-validated") or "never"
            actions.append(
                Action("revalidate", document.path, f"checked today; last time: {was}", entry.title)
            )
    # Someone has really looked at the note, so its age starts again.
    changes = (document.change(made, keep_mtime=False) for document, made in edits.items())
    return Plan(tuple(actions), tuple(changes))


def _readable_entries(document: Document) -> list[Entry]:
    if document.fault:
        raise MemlintError(f"will not change {document.path}: {document.fault.cause}")
    if document.markdown.too_deep or not document.frontmatter.readable:
        raise MemlintError(
            f"will not change {document.path}: it does not parse; `memlint check` says why"
        )
    return entries(document)
