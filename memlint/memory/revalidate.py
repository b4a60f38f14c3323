"""Recording that someone has checked an entry. Nothing else moves a validation date."""

from collections.abc import Sequence

from memlint.memory.doubt import Fields, Page, is_in_doubt, is_provisional, settle
from memlint.memory.draft import Draft
from memlint.memory.entry import entries
from memlint.memory.memory import Memory
from memlint.memory.stamping import require_editable
from memlint.model.errors import MemlintError
from memlint.model.kinds import ENTRY_KINDS
from memlint.model.plan import Action, Plan


def plan_revalidation(memory: Memory, titles: Sequence[str] = ()) -> Plan:
    """Stamp the entries of the named pages; with `titles`, those whose title holds one."""
    documents = [document for document in memory.judged if document.kind in ENTRY_KINDS]
    for document in documents:
        require_editable(document)
    chosen = [
        Page(document, entry)
        for document in documents
        for entry in entries(document)
        if not titles or any(title.casefold() in entry.title.casefold() for title in titles)
    ]
    if not chosen:
        which = f" titled {' or '.join(titles)}" if titles else ""
        raise MemlintError(
            f"found no wiki entry or note{which} in {', '.join(map(str, memory.project.named))}"
        )
    draft = Draft()
    revalidate(memory, draft, chosen)
    return draft.plan()


def revalidate(memory: Memory, draft: Draft, pages: Sequence[Page]) -> None:
    """An entry that has been checked is no longer contested, nor provisional."""
    stamps: dict[Page, Fields] = {}
    for page in pages:
        entry, was = page.entry, page.entry.date("last-validated")
        fields: Fields = {} if was == memory.today else {"last-validated": str(memory.today)}
        if is_provisional(entry):
            fields["status"] = "active"
        if fields or is_in_doubt(entry):
            stamps[page] = fields
            settles = ", which settles the doubt" if is_in_doubt(entry) else ""
            reason = f"checked today{settles}; last time: {was or 'never'}"
            draft.actions.append(Action("revalidate", page.document.path, reason, entry.title))
            draft.edit(page.document, (), checked=True)
    settle(memory, draft, stamps, stamps)
