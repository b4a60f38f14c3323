"""Sentences as notes write them, against one small repository."""

import json

import pytest

from memlint.codebase import derivable
from memlint.codebase.manifests.versions import Fit, fit
from memlint.testing import Workspace

PACKAGE = {
    "packageManager": "pnpm@9.1.0",
    "engines": {"node": ">=20"},
    "scripts": {"test": "vitest run", "build": "tsc -p ."},
    "dependencies": {"react": "^19.0.0", "express": "^4.18.2", "zod": "3.23.8", "lodash": "^4"},
    "devDependencies": {"vitest": "^2.0.0", "typescript": "~5.4.2"},
}
PYPROJECT = """
[project]
version = "2.3.0"
requires-python = ">=3.11"
dependencies = ["httpx>=0.27", "pydantic>=2.5", "fastapi==0.110.0", "django>=5.0", "requests"]

[dependency-groups]
dev = ["pytest>=8"]
"""
CONFIG = """
MAX_RETRIES = 5
TIMEOUT = 30
DEFAULT_REGION = "eu-west-1"
PORT = 8080
CACHE_TTL_SECONDS: int = 300

def load_config(path): ...

class Settings: ...
"""
DERIVABLE = [
    "The project uses React 19.",
    "We use React.",
    "This project depends on httpx.",
    "The project depends on `httpx` and `pydantic`.",
    "The project requires Python 3.11 or later.",
    "The project requires Python >=3.11.",
    "Requires Python 3.11+.",
    "Python version is 3.11.",
    "The project uses Python 3.11.",
    "The backend is written in Go 1.22.",
    "The package manager is pnpm.",
    "This repo uses pnpm as its package manager.",
    "Tests run with vitest.",
    "We use pytest for testing.",
    "The project uses zod 3.23.8 for validation.",
    "`httpx` is a dependency.",
    "httpx is listed as a dependency in pyproject.toml.",
    "The API uses FastAPI.",
    "The `test` script runs `vitest run`.",
    "The test script is `vitest run`.",
    "`npm run build` runs `tsc -p .`.",
    "`pnpm test` runs vitest.",
    "Run the tests with `pnpm test`.",
    "`make check` runs `pytest -q`.",
    "`MAX_RETRIES` is 5.",
    "MAX_RETRIES = 5",
    "`MAX_RETRIES` is set to 5 in `src/config.py`.",
    "`MAX_RETRIES` in `src/config.py` is 5.",
    "The constant `MAX_RETRIES` is `5`.",
    "`TIMEOUT` is 30.",
    "`DEFAULT_REGION` is `eu-west-1`.",
    '`DEFAULT_REGION` is "eu-west-1".',
    "`load_config` is defined in `src/config.py`.",
    "The `Settings` class lives in src/config.py.",
    "The function `load_config()` is in `src/config.py`.",
    "`src/config.py` defines `load_config` and `Settings`.",
    "`src/api/` contains `users.py` and `orders.py`.",
    "The `src/api` folder contains users.py and orders.py.",
    "Dependencies: react, express, zod.",
    "The React version is 19.",
    "React is pinned to ^19.0.0 in package.json.",
    "The project's version is 2.3.0.",
    "Node 20 or later is required.",
    "The project uses express version 4.18.2.",
    "The project uses the requests library for HTTP calls.",
]
CONTRADICTED = [
    "The project uses React 17.",
    "We use React 18 for the storefront and its admin pages.",
    "We are on React 18.",
    "We use React\N{NO-BREAK SPACE}18.",
    "React is at version 18.",
    "The frontend runs on React 18.2.",
    "The project requires Python 3.9.",
    "The project uses Python 3.9.",
    "This project targets Python 3.8.",
    "Python version is 3.9.",
    "Requires Node 16.",
    "The project uses Node.js 18.",
    "We use pydantic 1.10.",
    "We use Pydantic v1 for all models.",
    "The project uses Django 4.2.",
    "FastAPI is pinned to 0.95.0.",
    "zod is pinned at 3.20.0 because later ones break the forms.",
    "The service is written in Go 1.19.",
    "The project uses yarn.",
    "Use npm for installing packages.",
    "The package manager is npm.",
    "Install dependencies with `yarn install`.",
    "Always use yarn, never npm.",
    "We use poetry for dependency management.",
    "This project uses Jest for testing.",
    "Tests are run with Jest.",
    "The project uses axios for HTTP.",
    "The project depends on axios.",
    "The `test` script runs `jest`.",
    "`pnpm test` runs jest.",
    "`npm run build` runs `webpack --mode production`.",
    "`MAX_RETRIES` is 3.",
    "MAX_RETRIES is set to 3 in src/config.py.",
    "`MAX_RETRIES` in `src/config.py` is 3.",
    "The retry limit (`MAX_RETRIES`) is 3.",
    "`MAX_RETRIES = 3`, so a job fails fast.",
    "`TIMEOUT` is 60 seconds.",
    "`PORT` is 3000.",
    "`DEFAULT_REGION` is `us-east-1`.",
    "`CACHE_TTL_SECONDS` defaults to 60.",
    "`MAX_RETRIES` is 3 because the upstream rate-limits us.",
    "This is a dashboard built with React 18 and TypeScript.",
    "The current version is 2.1.0.",
]
NEITHER = [
    "We use React 19 because the editor needs actions.",
    "Prefer httpx over requests.",
    "Never use lodash.",
    "Use pnpm, not npm.",
    "Always use pnpm.",
    "`MAX_RETRIES` is 5; do not raise it.",
    "We migrated from React 17.",
    "Use Jest’s fake timers.",
    "React 17 had a batching bug.",
    "The legacy admin uses React 16.",
    "Python 3.9 is not supported.",
    "The staging server runs Python 3.9.",
    "Set `MAX_RETRIES=1` to debug.",
    "The user prefers pytest.",
    "The project uses Python 3.12.",
    "The project uses Redis.",
    "We plan to use React 20.",
    "Their SDK requires Node 16.",
    "`pnpm test` is slow.",
    "Run `pnpm test` before every commit.",
    "React 18 introduced automatic batching.",
    "Users install it with `npm install shop`.",
    "`load_config` is defined in `src/config.py`, and must be called first.",
]
EXPECTED = (
    dict.fromkeys(DERIVABLE, "derivable")
    | dict.fromkeys(CONTRADICTED, "contradicts-code")
    | dict.fromkeys(NEITHER)
)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    shop = Workspace(tmp_path_factory.mktemp("shop"))
    earlier = PACKAGE | {"optionalDependencies": {"axios": "^1.6.0"}}
    shop.commit({"package.json": json.dumps(earlier, indent=2)})
    shop.commit(
        {
            "package.json": json.dumps(PACKAGE, indent=2),
            "pyproject.toml": PYPROJECT,
            "uv.lock": "",
            "go.mod": "module shop\n\ngo 1.22\n",
            "Makefile": "check:\n\tpytest -q\n",
            "src/config.py": CONFIG,
            "src/api/users.py": "",
            "src/api/orders.py": "",
        }
    )
    return shop


def test_each_sentence_gets_its_finding(shop):
    notes = {shop.path(f"~memory/{number}.md"): text for number, text in enumerate(EXPECTED)}
    shop.write({str(path): text for path, text in notes.items()})
    findings = shop.check(select=["derivable", "contradicts-code"])
    assert dict.fromkeys(EXPECTED) | {notes[f.path]: f.name for f in findings} == EXPECTED


def test_a_lone_sentence_is_judged_as_in_a_note(shop):
    memory = shop.memory()
    assert [sentence for sentence in EXPECTED if derivable(memory, sentence)] == DERIVABLE
    assert derivable(memory, "MAX_RETRIES = 5").sentence == "src/config.py:2 has `MAX_RETRIES = 5`"


@pytest.mark.parametrize(
    ("stated", "requirement", "expected"),
    [
        ("18", "^18.2.0", Fit.SAME),
        ("18.3", "^18.2.0", Fit.POSSIBLE),
        ("19", "^18.2.0", Fit.CONFLICT),
        ("0.4", "^0.3.1", Fit.CONFLICT),
        ("1.5", "~=1.4", Fit.POSSIBLE),
        ("3", ">=2,<3", Fit.CONFLICT),
        ("17", "^16 || ^17", Fit.SAME),
        ("5.0.1", "==5.0.4", Fit.HARMLESS),
        ("16+", "^18", Fit.POSSIBLE),
        ("2", "workspace:*", Fit.POSSIBLE),
    ],
)
def test_versions(stated, requirement, expected):
    assert fit(stated, requirement) is expected
