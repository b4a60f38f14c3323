"""The decisions that someone has answered with "leave it" in a review."""

from hashlib import sha256
from pathlib import Path

from memlint.model.environment import Environment

_FILE = "answers.sqlite"
_MIGRATIONS = (
    "CREATE TABLE answers (id TEXT PRIMARY KEY, choice TEXT NOT NULL, time TEXT NOT NULL)",
)


def decision_id(*sides: tuple[Path, str | None, str]) -> str:
    """The same on every run, for the same sides: each a file, an entity if any, and a text."""
    spelt = sorted((str(path), entity or "", text) for path, entity, text in sides)
    return sha256(ascii(spelt).encode()).hexdigest()[:10]


def dismissed_ids(environment: Environment) -> frozenset[str]:
    path = environment.state_dir / _FILE
    if not path.exists():
        return frozenset()
    from memlint.state.database import open_database

    with open_database(path, _MIGRATIONS) as database:
        return frozenset(id for (id,) in database.execute("SELECT id FROM answers"))


def dismiss(environment: Environment, id: str, choice: str) -> None:
    from memlint.state.database import open_database

    with open_database(environment.state_dir / _FILE, _MIGRATIONS) as database:
        time = environment.now.isoformat(timespec="seconds")
        database.execute("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", (id, choice, time))


def reopen(environment: Environment, id: str) -> bool:
    """Forget an answer; False if there was none."""
    from memlint.state.database import open_database

    with open_database(environment.state_dir / _FILE, _MIGRATIONS) as database:
        return bool(database.execute("DELETE FROM answers WHERE id = ?", (id,)).rowcount)
