"""Before and after each tool call."""

from memlint.session.event import Event, Reply
from memlint.session.scratch import Scratch
from memlint.session.touched import touched_by
from memlint.session.watch import current_watch


def before_tool(event: Event) -> Reply | None:
    """Refuse, or say nothing: an explicit "allow" would skip the user's own prompt."""
    if not event.command and not event.files_edited:
        return None
    if not current_watch(event).may_refuse(event.command):
        return None
    from memlint.session.guards import refusal

    reason = refusal(event)
    return (
        event.reply(permissionDecision="deny", permissionDecisionReason=reason) if reason else None
    )


def after_tool(event: Event) -> Reply | None:
    watch = current_watch(event)
    scratch = Scratch(event.variables, event.session)
    written, read = touched_by(event, watch, scratch)
    lines: list[str] = []
    saved = False
    if written or read:
        from memlint.session.feedback import Feedback

        feedback = Feedback(event, scratch, written)
        lines += (*feedback.on_writes(), *feedback.on_reads(read))
        saved = feedback.saved_to_memory
    if watch.capture:
        from memlint.session.capture import count_work

        lines += count_work(event, scratch, saved)
    return event.tell_agent(lines)
