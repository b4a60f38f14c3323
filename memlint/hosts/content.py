"""What is left of a file when Claude Code hands it to the model."""

from collections.abc import Iterator

from memlint.memory.document import Document
from memlint.memory.extract import per_file
from memlint.model.span import Span


def estimate_tokens(size: int) -> int:
    """From UTF-8 bytes. Models differ, and no tokenizer is at hand."""
    return (size + 3) // 4


@per_file(int)
def loaded_size(document: Document) -> int:
    """UTF-8 bytes, less frontmatter and block comments."""
    return len("\n".join(line for _, line in loaded_lines(document)).strip().encode())


def loaded_lines(document: Document) -> Iterator[tuple[int, str]]:
    """Each line that stays, with its number in the file."""
    text, position = document.text, document.frontmatter.end
    number = text.count("\n", 0, position) + 1
    for hidden in [*block_comments(document), Span(len(text), len(text))]:
        *whole, rest = text[position : hidden.start].split("\n")
        yield from enumerate([*whole, rest] if rest.strip() else whole, number)
        number += text.count("\n", position, hidden.end)
        position = hidden.end


def block_comments(document: Document) -> list[Span]:
    """Closed comments that open a top-level block, each with the blank space after it."""
    text = document.text
    if "<!--" not in text:
        return []
    markdown = document.markdown
    ends = {comment.start: comment.end for comment in markdown.comments}
    found = []
    for block in markdown.blocks:
        if block.kind == "html" and not block.level and not block.quoted:
            start = end = _past_blanks(text, block.start)
            while end < block.end and end in ends:
                end = _past_blanks(text, ends[end])
            if end > start:
                found.append(Span(start, end))
    return found


def _past_blanks(text: str, position: int) -> int:
    while text[position : position + 1].isspace():
        position += 1
    return position
