"""The state of work that has long been over."""

from memlint.gc.nature import keeps_work_warm, looks_like_scratch
from memlint.gc.sweep import Sweep
from memlint.model.wording import count


def expire_scratch(sweep: Sweep) -> None:
    """Only what was marked as scratch goes. Its age counts from when we first saw it."""
    ttl, today = sweep.settings.scratch_ttl_days, sweep.memory.today
    for observation in sweep.left if ttl else ():
        days = (today - sweep.sighting(observation).first).days
        if days <= ttl or sweep.is_spared(observation):
            continue
        age = f"first seen {count(days, 'day')} ago"
        if not sweep.is_scratch(observation):
            if looks_like_scratch(observation):
                sweep.suggest(observation, "scratch", f"looks like a progress note, {age}")
        elif keeps_work_warm(observation):
            reason = f"marked as scratch and {age}, but it is a decision or an open blocker"
            sweep.suggest(observation, "scratch", reason)
        else:
            sweep.remove(observation, "scratch", f"marked as scratch and {age}; the TTL is {ttl}")
