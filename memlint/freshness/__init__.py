"""How far each note can still be trusted: a forgetting curve, and signs that it is still true."""

from typing import TYPE_CHECKING

from memlint.model.lazy import lazy_exports

if TYPE_CHECKING:
    from memlint.freshness.ages import NoteAge as NoteAge
    from memlint.freshness.curve import Verdict as Verdict
    from memlint.freshness.scores import Freshness as Freshness
    from memlint.freshness.scores import assess as assess
    from memlint.freshness.scores import freshness as freshness
    from memlint.freshness.scores import spread as spread
    from memlint.freshness.signal import Reading as Reading
    from memlint.freshness.signal import Signal as Signal
    from memlint.freshness.signals import known_signals as known_signals
    from memlint.freshness.time_limits import Deadline as Deadline
    from memlint.freshness.time_limits import deadlines as deadlines
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "ages": ["NoteAge"],
            "scores": ["Freshness", "assess", "freshness", "spread"],
            "curve": ["Verdict"],
            "time_limits": ["Deadline", "deadlines"],
            "signal": ["Reading", "Signal"],
            "signals": ["known_signals"],
        },
    )
