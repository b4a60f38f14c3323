"""What only a person or an agent can decide, and what each answer does."""

from typing import TYPE_CHECKING

from memlint.model.lazy import lazy_exports

if TYPE_CHECKING:
    from memlint.review.decision import Decision as Decision
    from memlint.review.gathering import open_decisions as open_decisions
else:
    __getattr__ = lazy_exports(
        __name__, {"decision": ["Decision"], "gathering": ["open_decisions"]}
    )
