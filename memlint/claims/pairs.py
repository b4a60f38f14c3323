"""What the rest of memlint asks about the statements in memory."""

from collections.abc import Collection, Sequence
from hashlib import sha256

from memlint.claims.linking import without_series
from memlint.claims.statement import Located, Match, Pair, Statement, Verdict
from memlint.memory.document import Document
from memlint.memory.memory import Memory
from memlint.model.kinds import ALL_KINDS, Kind, Tier

STATING_KINDS = ALL_KINDS - {Kind.HOOKS, Kind.RESOURCE}

_Row = tuple[int, Statement, int, Statement, Verdict]  # a side is a file's number and a statement


def related_pairs(memory: Memory) -> list[Pair]:
    """Conflicts and repeats with a side in a judged file, less those dismissed in a review."""
    return memory.shared(_open_pairs)


def _open_pairs(memory: Memory) -> list[Pair]:
    documents = memory.select(STATING_KINDS)
    if all(d.store.tier is Tier.SKILLS for d in documents) or not memory.checked(STATING_KINDS):
        return []
    pairs = _cached_pairs(memory, documents)
    return (
        [p for p in pairs if p.id not in memory.dismissed] if pairs and memory.dismissed else pairs
    )


def _cached_pairs(memory: Memory, documents: Sequence[Document]) -> list[Pair]:
    is_whole = all(document in memory.judged for document in documents)
    stamps = {document: _stamp(document, document in memory.judged) for document in documents}
    name = f"related-{'all' if is_whole else 'named'}"
    stamp = sha256(b"".join(stamps.values())).digest()
    stored = memory.cache.load(name, tuple[bytes, list[_Row]])
    if stored and stored[0] == stamp:
        return [
            Pair(Located(documents[i], a), Located(documents[j], b), verdict)
            for i, a, j, b, verdict in stored[1]
        ]
    from memlint.claims.search import find_pairs

    pairs = without_series(find_pairs(memory, stamps))
    number = {document: at for at, document in enumerate(documents)}
    rows = [
        (number[p.a.document], p.a.statement, number[p.b.document], p.b.statement, p.verdict)
        for p in pairs
    ]
    memory.cache.save(name, (stamp, rows))
    return pairs


def _stamp(document: Document, is_judged: bool) -> bytes:
    store = document.store
    place = f"{document.path} {document.aliases} {store.root} {store.scope} {store.agent}"
    return sha256(ascii((place, is_judged)).encode() + document.digest).digest()[:16]


def related_to(
    memory: Memory,
    texts: Sequence[tuple[str, str | None]],
    kinds: Collection[Kind] = STATING_KINDS,
) -> list[list[Match]]:
    """For each new text and its subject, what memory says that repeats or contradicts it."""
    from memlint.claims.search import find_matches

    documents = [d for d in memory.select(kinds) if d.store.scope != "other"]
    return find_matches(documents, texts) if texts else []


def already_held(text: str, matches: Sequence[Match]) -> bool:
    """Whether each sentence of a text is covered by one of its matches."""
    from memlint.claims.sentences import sentence_spans

    covered = {match.sentence for match in matches if match.covers}
    return bool(covered) and all(
        " ".join(text[start:end].split()) in covered for start, end in sentence_spans(text)
    )
