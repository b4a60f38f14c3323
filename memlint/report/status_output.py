"""`memlint status`, for people and for programs."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import Any

from memlint.hosts import Loaded
from memlint.model.environment import Environment
from memlint.model.kinds import Tier
from memlint.model.wording import count
from memlint.report.status import Status, StoreStatus
from memlint.report.terminal import Paint, one_line

_HEADINGS = ("Tier", "Entries", "At start", "Written", "Read", "Audited", "Place")
_NUMBER_COLUMNS = (1, 2)
_UNITS = {
    Tier.WIKI: ("entry", "entries"),
    Tier.VAULT: ("entry", "entries"),
    Tier.AUTO_MEMORY: ("note", "notes"),
    Tier.INSTRUCTIONS: ("file", "files"),
    Tier.SKILLS: ("file", "files"),
    Tier.GRAPH: ("entity", "entities"),
}


def render_status(status: Status, paint: Paint) -> str:
    sections = [
        [paint(one_line(f"Memory of {status.project.root}"), "bold")],
        list(_table(status, paint)),
        list(_claude_start(status, paint)),
        list(_codex_start(status, paint)),
        list(_freshness(status)),
        list(_attention(status, paint)),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def status_object(status: Status) -> dict[str, Any]:
    return {
        "project": status.project.root,
        "tiers": [_store_object(store) for store in status.stores],
        "absent_tiers": status.absent_tiers,
        "startup": {
            "tokens": status.claude_tokens,
            "files": [_file_object(file) for file in status.claude_files],
            "listing": {"entries": status.listed, "tokens": status.listing_tokens},
            "codex_files": [_file_object(file) for file in status.codex_files],
        },
        "freshness": status.freshness,
        "pending_checkpoints": status.checkpoints,
        "stranded": [
            {"path": origin.store.root, "old_paths": origin.gone, "notes": origin.notes}
            for origin in status.stranded
        ],
    }


def _store_object(store: StoreStatus) -> dict[str, Any]:
    fields = {name: getattr(store, name) for name in (*store.__struct_fields__, "silent")}
    return {
        k: v.isoformat(timespec="seconds") if isinstance(v, datetime) else v
        for k, v in fields.items()
    }


def _file_object(file: Loaded) -> dict[str, Any]:
    importer = file.importer.path if file.importer else None
    return {"path": file.path, "tokens": file.tokens, "imported_by": importer, "cut": file.cut}


def _table(status: Status, paint: Paint) -> Iterator[str]:
    rows = [_row(store, status.project.environment) for store in status.stores]
    widths = [max(map(len, column)) for column in zip(_HEADINGS, *rows, strict=True)]

    def aligned(cells: tuple[str, ...]) -> str:
        return "  ".join(
            cell.rjust(width) if column in _NUMBER_COLUMNS else cell.ljust(width)
            for column, (cell, width) in enumerate(zip(cells, widths, strict=True))
        ).rstrip()

    yield paint(aligned(_HEADINGS), "dim")
    for store, row in zip(status.stores, rows, strict=True):
        yield paint(aligned(row), "yellow") if store.empty or store.silent else aligned(row)
    if status.absent_tiers:
        yield paint(f"Not set up: {', '.join(status.absent_tiers)}.", "dim")
    if not any(store.last_audited for store in status.stores):
        yield paint("No scheduled audit has run; `memlint install` sets them up.", "dim")


def _row(store: StoreStatus, environment: Environment) -> tuple[str, ...]:
    unread = "never" if store.has_transcripts else "no data"
    return (
        store.tier,
        "empty" if store.empty else count(store.entries, *_UNITS[store.tier]),
        count(store.startup_tokens, "token") if store.startup_tokens else "-",
        _ago(store.last_written, environment) or "never",
        _ago(store.last_read, environment) or ("-" if store.empty else unread),
        _ago(store.last_audited, environment) or "-",
        one_line(environment.display(store.path)),
    )


def _ago(moment: datetime | None, environment: Environment) -> str:
    if moment is None:
        return ""
    day: date = moment.astimezone(environment.now.tzinfo).date()
    days = (environment.today - day).days
    return "today" if days == 0 else f"{count(days, 'day')} ago" if 0 < days < 100 else str(day)


def _claude_start(status: Status, paint: Paint) -> Iterator[str]:
    if not status.claude_tokens:
        yield "Claude Code starts with no memory here."
        return
    yield paint(f"Claude Code starts with about {count(status.claude_tokens, 'token')}:", "bold")
    yield from (_file_line(file, status, paint) for file in status.claude_files)
    if status.listed:
        described = count(status.listed, "description")
        yield f"{status.listing_tokens:>8,}  {described} of skills, commands and subagents"


def _codex_start(status: Status, paint: Paint) -> Iterator[str]:
    if tokens := sum(file.tokens for file in status.codex_files):
        yield paint(f"Codex starts with about {count(tokens, 'token')} from this project:", "bold")
        yield from (_file_line(file, status, paint) for file in status.codex_files)


def _file_line(file: Loaded, status: Status, paint: Paint) -> str:
    display = status.project.environment.display
    line = f"{file.tokens:>8,}  {one_line(display(file.path))}"
    if file.importer:
        line += paint(one_line(f"  imported by {display(file.importer.path)}"), "dim")
    return line + paint("  cut at the limit" * file.cut, "red")


def _freshness(status: Status) -> Iterator[str]:
    if shares := [
        f"{number:,} {verdict}" for verdict, number in status.freshness.items() if number
    ]:
        yield f"Freshness: {', '.join(shares)}."


def _attention(status: Status, paint: Paint) -> Iterator[str]:
    display = status.project.environment.display
    cut = dict.fromkeys(f.path for f in (*status.claude_files, *status.codex_files) if f.cut)
    lines = [f"cut       {display(path)}: its end never loads; see `memlint check`" for path in cut]
    for store in status.stores:
        if store.silent:
            lines.append(
                f"silent    {display(store.path)}: no session on record used the {store.tier}"
            )
        elif store.empty and store.tier is not Tier.AUTO_MEMORY:
            lines.append(f"empty     {display(store.path)}: this {store.tier} holds nothing")
    if status.checkpoints:
        waiting = count(len(status.checkpoints), "checkpoint")
        lines.append(f"pending   {display(status.checkpoints[0].parent)}: {waiting} never filed")
    for origin in status.stranded:
        lines.append(f"stranded  {display(origin.store.root)}: {origin.describe_loss()}")
    if lines:
        yield paint("Needs attention:", "bold")
        yield from (f"  {one_line(line)}" for line in lines)
