"""Which memory sessions really use, going by their transcripts."""

from typing import TYPE_CHECKING

from memlint.model.lazy import lazy_exports

if TYPE_CHECKING:
    from memlint.usage.activity import PastAction as PastAction
    from memlint.usage.activity import take_in_session as take_in_session
    from memlint.usage.audits import current_audit as current_audit
    from memlint.usage.audits import last_reads as last_reads
    from memlint.usage.audits import read_counts as read_counts
    from memlint.usage.calls import Call as Call
    from memlint.usage.calls import Outcome as Outcome
    from memlint.usage.calls import Use as Use
    from memlint.usage.readers import known_readers as known_readers
    from memlint.usage.results import Audit as Audit
    from memlint.usage.results import FileUse as FileUse
    from memlint.usage.results import Verdict as Verdict
    from memlint.usage.transcript import Transcript as Transcript
    from memlint.usage.transcript import TranscriptReader as TranscriptReader
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "activity": ["PastAction", "take_in_session"],
            "calls": ["Call", "Outcome", "Use"],
            "readers": ["known_readers"],
            "results": ["Audit", "FileUse", "Verdict"],
            "transcript": ["Transcript", "TranscriptReader"],
            "audits": ["current_audit", "last_reads", "read_counts"],
        },
    )
