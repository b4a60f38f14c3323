"""Capture: reminding the agent to save what it learns, while it still knows it."""

from memlint.session.event import EDIT_TOOLS, SHELL_TOOLS, Event, Reply
from memlint.session.scratch import Scratch
from memlint.session.watch import current_watch

# Work is counted in half units. An ignored nudge doubles the wait: 3 units, 6 more, 12 more.
_NUDGE_AT = tuple(6 * (2**ignored - 1) for ignored in range(1, 8))
_LOOKUP_TOOLS = ("Read", "Grep", "Glob", "WebFetch", "WebSearch", "LSP")
_UNSAVED = "unsaved work"

_NUDGE = (
    "memlint: you have done {units} units of work and saved nothing. If you learned something "
    "that the code does not say (a decision, a cause, a gotcha), save it to memory now, with its "
    "reason. Then go on."
)
_CHECKLIST = """\
memlint: before you stop, save to memory whatever this session learned and has not saved.
- Tasks: what is finished, and what is left to do.
- Decisions: what was chosen, and why.
- Bugs: the cause, and the fix.
- Gotchas: what surprised you, or cost time.
- Errors: the exact message, and what cured it.
Skip what the code or git already says. If there is nothing to save, just stop."""


def count_work(event: Event, scratch: Scratch, saved: bool) -> list[str]:
    if saved or _updates_graph(event):
        scratch.reset(_UNSAVED)
        return []
    is_action = event.tool in (*EDIT_TOOLS, *SHELL_TOOLS) or event.from_server
    halves = 2 if is_action else int(event.tool in _LOOKUP_TOOLS)
    # A subagent reports to the main one, which decides what to keep.
    if not halves or event.text("agent_id"):
        return []
    total = scratch.add(_UNSAVED, halves)
    crossed = any(total - halves < mark <= total for mark in _NUDGE_AT)
    return [_NUDGE.format(units=total // 2)] if crossed else []


def before_stop(event: Event) -> Reply | None:
    """The host stops after every turn, so the one checklist waits for a turn that did work."""
    scratch = Scratch(event.variables, event.session)
    if event.fields.get("stop_hook_active") or not scratch.stamped(_UNSAVED):
        return None
    if current_watch(event).capture and scratch.first_time("checklist"):
        return {"decision": "block", "reason": _CHECKLIST}
    return None


def before_compaction(event: Event) -> Reply | None:
    if current_watch(event).capture:
        from memlint.session.checkpoint import stage_checkpoint

        stage_checkpoint(event)
    return None


def _updates_graph(event: Event) -> bool:
    """The server's file may be one that we cannot find."""
    if not event.from_server:
        return False
    from memlint.usage.calls import Use, graph_use

    return graph_use(event.tool) is Use.UPKEEP
