"""Judging many pairs of statements, each only once."""

from collections.abc import Sequence
from hashlib import blake2b

from memlint.claims.statement import Statement, Verdict
from memlint.memory.spreading import spread
from memlint.state.cache import Cache

Question = tuple[Statement, Statement, bool]  # the last says whether they stand on one page
_TEXTS_TO_A_QUESTION = 25  # sketching so many takes as long as judging one


def judge_all(cache: Cache, questions: Sequence[Question], is_whole: bool) -> list[Verdict | None]:
    """`is_whole` says that these are all there are, so that other answers can be forgotten."""
    if not questions:
        return []
    known = cache.load("verdicts", dict[bytes, Verdict | None]) or {}
    keys = list(map(_key, questions))
    new = {key: question for key, question in zip(keys, questions, strict=True) if key not in known}
    if new:
        from memlint.claims.subjects import judge  # slow to import, and most edits need no judge

        answers = spread(
            lambda some: [judge(*question) for question in some],
            list(new.values()),
            list[Verdict | None],
            len(new) * _TEXTS_TO_A_QUESTION,
        )
        known.update(zip(new, answers, strict=True))
        cache.save("verdicts", {key: known[key] for key in keys} if is_whole else known)
    return [known[key] for key in keys]


def _key(question: Question) -> bytes:
    a, b, same_page = question
    sides = [(s.text, s.context, s.leads, s.entity) for s in (a, b)]
    return blake2b(ascii((sides, same_page)).encode(), digest_size=8).digest()
