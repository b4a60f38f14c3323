"""Seeded technical prose. Its word pairs come from the Python manual that every Python carries."""

import random
import re
from itertools import pairwise
from pydoc_data.topics import topics

_SYLLABLES = "ka ri mo ven tal dor sy nex pli qua zen bor lu fi gra tho wi cor ex um".split()
_ROLES = "service worker queue gateway cache importer scheduler indexer exporter proxy".split()
_SETTINGS = {
    "timeout": "{} seconds",
    "retry limit": "{}",
    "batch size": "{} rows",
    "memory limit": "{} MB",
    "retention period": "{} days",
    "port": "8{:03}",
}


class Prose:
    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)
        words = re.findall(r"\b[a-z]{2,}\b", " ".join(topics.values()))
        self._after: dict[str, list[str]] = {}
        for word, following in pairwise([*words, words[0]]):
            self._after.setdefault(word, []).append(following)
        self._vocabulary = sorted(word for word in self._after if len(word) > 3)

    def name(self) -> str:
        return "".join(self.chance.choices(_SYLLABLES, k=4))

    def words(self, number: int) -> list[str]:
        words = [self.chance.choice(self._vocabulary)]
        while len(words) < number:
            words.append(self.chance.choice(self._after[words[-1]]))
        return words

    def title(self) -> str:
        return " ".join(self.words(self.chance.randint(2, 5))).capitalize()

    def sentence(self) -> str:
        """About twenty words, as in real notes, with a share of literals and wide characters."""
        words = self.words(self.chance.randint(8, 30))
        for _ in range(self.chance.randint(0, 3)):
            words.insert(self.chance.randrange(1, len(words)), self._literal())
        text = " ".join(words)
        return f"{text[0].upper()}{text[1:]}."

    def setting(self) -> tuple[str, str]:
        """A statement, and one that contradicts it."""
        setting, unit = self.chance.choice(list(_SETTINGS.items()))
        subject = f"The {setting} of the {self.name()} {self.chance.choice(_ROLES)} is"
        first, second = (unit.format(value) for value in self.chance.sample(range(2, 900), 2))
        return f"{subject} {first}.", f"{subject} {second}."

    def section(self) -> str:
        block = self.chance.choices(
            [self.paragraph, self._list, self._code, self._table], [4, 4, 2, 1]
        )[0]
        return f"## {self.title()}\n\n{block()}\n"

    def paragraph(self) -> str:
        return " ".join(self.sentence() for _ in range(self.chance.randint(1, 3))) + "\n"

    def _list(self) -> str:
        items = (
            self.title() + "\n"
            if self.chance.random() < 0.6
            else f"**{self.title()}**: {self.sentence()}\n"
            for _ in range(self.chance.randint(3, 7))
        )
        return "".join(f"- {item}" for item in items)

    def _code(self) -> str:
        lines = (f"{self.name()} = {'_'.join(self.words(2))}({n})\n" for n in range(10))
        return f"```python\n{''.join(lines)}```\n"

    def _table(self) -> str:
        rows = (f"| {self._literal()} | {self.title()} |\n" for _ in range(5))
        return f"| Name | Meaning |\n|---|---|\n{''.join(rows)}"

    def _literal(self) -> str:
        name, word = self.name(), self.chance.choice(self._vocabulary)
        number = self.chance.randint(2, 500)
        spellings = [
            f"`src/{word}/{name}.py`",
            f"`{word}_{name}()`",
            f"`--{word}`",
            name,
            name.title(),
        ]
        return self.chance.choice([*spellings, f"{number} ms", f"v{number % 9}.{number}", "—", "→"])
