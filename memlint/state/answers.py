"""What the user has answered in a review."""

from memlint.model.environment import Environment

_FILE = "answers.sqlite"
_MIGRATIONS = (
    "CREATE TABLE answers (id TEXT PRIMARY KEY, choice TEXT NOT NULL, time TEXT NOT NULL)",
)


def dismissed_ids(environment: Environment) -> frozenset[str]:
    path = environment.state_dir / _FILE
    if not path.exists():
        return frozenset()
    from memlint.state.database import open_database

    with open_database(path, _MIGRATIONS) as database:
        return frozenset(id for (id,) in database.execute("SELECT id FROM answers"))
