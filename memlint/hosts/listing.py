"""The list of skills and commands that the model is shown, and the room that it has."""

from collections.abc import Iterable

from memlint.hosts import claude
from memlint.hosts.definitions import definition
from memlint.hosts.placement import Placement, shadowed
from memlint.hosts.settings import host_variable, setting
from memlint.memory.memory import Memory
from memlint.model.kinds import Kind


def listing_entries(memory: Memory, members: Iterable[Placement]) -> list[tuple[Placement, int]]:
    """Those that are listed at start, each with the characters that it takes."""
    longest = _positive(setting(memory.project, "skillListingMaxDescChars"))
    overrides = setting(memory.project, "skillOverrides")
    silenced = {n for n, v in overrides.items() if v != "on"} if isinstance(overrides, dict) else ()
    losers = memory.shared(shadowed)
    entries = []
    for member in members:
        document = member.document
        if member.in_place and document.kind is not Kind.AGENT and document not in losers:
            name, listed = member.name, definition(document).listed
            if listed and name not in silenced:
                shown = listed[: int(longest or claude.LISTING_ENTRY_LENGTH)]
                entries.append((member, len(f"- {name}: {shown}\n")))
    return entries


def listing_budget(memory: Memory) -> int:
    """In characters."""
    project = memory.project
    fraction = _positive(setting(project, "skillListingBudgetFraction")) or claude.LISTING_FRACTION
    return round(
        memory.config.skills.listing_budget
        or _positive(host_variable(project, "SLASH_COMMAND_TOOL_CHAR_BUDGET"))
        or fraction * claude.WINDOW_CHARACTERS
    )


def _positive(value: object) -> float | None:
    try:
        number = float(str(value))
    except ValueError:
        return None
    return number if 0 < number < 1e12 else None
