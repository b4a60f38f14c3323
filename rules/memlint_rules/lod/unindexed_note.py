from collections.abc import Iterator
from textwrap import shorten

from memlint import Document, Finding, Fix, Memory, Store, Tier, count, find_secrets, store_rule
from memlint.hosts import Survey, claude, index_has_room, live_notes, surveys
from memlint.memory import index_line, outline

_ONE_FINDING_FROM = 11


@store_rule("LOD003")
def unindexed_note(memory: Memory) -> Iterator[Finding]:
    """No path leads from `MEMORY.md` to a note, so the agent never opens it.

    Only the index is loaded. A note is reached by a link or by its file name, in the index or in a
    note that is itself reached; the index may also name its folder, and an instruction file, skill
    or subagent its path. Notes under `archive/` are left alone. The fix adds a pointer if the index
    has room, and never removes a note.

    Bad:

    ```markdown ~memory/MEMORY.md
    # Memory
    ```

    ```markdown ~memory/money.md
    Amounts are integer cents.
    ```

    Good:

    ```markdown ~memory/MEMORY.md
    - [Money](money.md) — amounts are integer cents
    ```

    ```markdown ~memory/money.md
    Amounts are integer cents.
    ```
    """
    for survey in memory.shared(surveys):
        yield from _unreached(survey, memory)
    for store in memory.stores:
        if _lacks_index(store) and (notes := live_notes(store, memory)):
            yield notes[0].finding(
                None,
                f"this folder has {count(len(notes), 'note')} and no MEMORY.md, "
                "so the agent is told of none; write an index with a line for each",
            )


def _unreached(survey: Survey, memory: Memory) -> Iterator[Finding]:
    index = survey.index
    notes = [note for note in survey.unreached if note in memory.judged]
    lines = _pointers_that_fit(notes, index, memory)
    if len(notes) >= _ONE_FINDING_FROM and index in memory.judged:
        edit = index.append("".join(lines.values()))
        yield index.finding(
            None,
            f"nothing leads from this index to {len(notes)} notes, such as {notes[0].path.name}, "
            "so the agent never opens them; add pointers, or move the notes to `archive/`",
            related=[note.related(note.line(1)) for note in notes],
            fix=Fix(f"add {count(len(lines), 'pointer')}", (edit,)) if lines else None,
        )
        return
    for note in notes:
        fix = Fix("add it to the index", (index.append(lines[note]),)) if note in lines else None
        remedy = "add a pointer" if fix else "make room for a pointer, if it should have one"
        message = f"nothing leads here from MEMORY.md, so the agent never opens this note; {remedy}"
        yield note.finding(None, message, fix=fix)


def _pointers_that_fit(
    notes: list[Document], index: Document, memory: Memory
) -> dict[Document, str]:
    lines: dict[Document, str] = {}
    for note in notes:
        if memory.project.would_publish(note.path, index.path):
            continue
        line = _pointer(note, index)
        if not index_has_room(index, "".join(lines.values()) + line, memory.config.limits):
            break
        lines[note] = line
    return lines


def _pointer(note: Document, index: Document) -> str:
    title, hook = outline(note).title, note.frontmatter.text("description")
    if find_secrets(f"{title}\n{hook}"):
        title, hook = note.path.stem, ""
    title = title[:80]
    room = claude.INDEX_LINE_LENGTH - len(index_line(index.path, note.path, title, "-"))
    # A link or a comment in the hook would become part of the index.
    is_plain = room > 20 and not any(mark in hook for mark in ("](", "[[", "<!--"))
    return index_line(
        index.path, note.path, title, shorten(hook, room, placeholder="…") if is_plain else ""
    )


def _lacks_index(store: Store) -> bool:
    if store.tier is not Tier.AUTO_MEMORY or store.root.parent.name == ".serena":
        return False  # Serena lists its memories itself
    return not any(path.name.lower() == "memory.md" for path in store.files)
