"""Search hits, for people and for programs."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from memlint.model.environment import Environment
from memlint.model.wording import count
from memlint.report.terminal import Paint, one_line

if TYPE_CHECKING:
    from memlint.search.ranking import Hit


def render_hits(hits: "Sequence[Hit]", environment: Environment, paint: Paint) -> str:
    return "\n\n".join("\n".join(_lines(hit, environment, paint)) for hit in hits)


def hit_object(hit: "Hit") -> dict[str, Any]:
    plain = ("path", "line", "tier", "title", "excerpt", "score", "reads")
    return {key: getattr(hit, key) for key in plain} | {
        "mark": hit.caution and hit.caution.mark,
        "reason": hit.caution and hit.caution.reason,
        "archived": hit.archived or None,
        "neighbours": [
            {"name": n.name, "relation": n.relation, "direction": "out" if n.outgoing else "in"}
            for n in hit.neighbours
        ],
    }


def _lines(hit: "Hit", environment: Environment, paint: Paint) -> Iterator[str]:
    place = one_line(environment.display(hit.path)) + ("" if hit.archived else f":{hit.line}")
    facts = ", ".join([hit.tier, *([count(hit.reads, "read")] if hit.reads else [])])
    yield f"{paint(place, 'bold')}  {hit.title[:120]}  {paint(f'({facts})', 'dim')}"
    if hit.excerpt:
        yield f"    {hit.excerpt}"
    if hit.caution:
        yield paint(f"    {hit.caution.mark}: {one_line(hit.caution.reason)}", "yellow")
    if hit.archived:
        yield paint(f"    archived: `memlint restore {hit.archived}` brings it back", "yellow")
    for neighbour in hit.neighbours:
        ends = (hit.title, neighbour.name) if neighbour.outgoing else (neighbour.name, hit.title)
        yield paint(f"    {ends[0]} --{neighbour.relation}--> {ends[1]}", "cyan")
