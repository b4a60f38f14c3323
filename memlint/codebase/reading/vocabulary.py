"""The words with which notes describe a project's stack, and the tools that rival each other."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


THE_PROJECT = "(project)"  # stands for a package's name where a note gives the project's version
OR_LATER = r"or (?:later|newer|higher|above)"
MANIFEST_NAMES = _words("package.json pyproject.toml requirements.txt cargo.toml go.mod gemfile")
ROLES = _words("manager framework language runtime runner linter formatter bundler orm stack")
# A sentence of these and of proven names says nothing that a manifest does not.
FILLER = (MANIFEST_NAMES | ROLES) | _words(
    "a an the this our its it we is are has have and with in on at of as to by via for also"
    " currently project repo repository codebase app application api service cli site uses using"
    " used depends depend built written based powered runs run requires required require version"
    " versions v minimum dependency dependencies dev package packages library libraries frameworks"
    " languages tech technology core main key management tool tools tooling frontend backend web ui"
    " test tests testing unit e2e lint linting formatting build styling validation routing icons"
    " lts later newer higher above pinned listed declared requirements prerequisites"
)
PURPOSES = _words(
    "http calls requests client server database access state logging parsing serialization type"
    " checking data fetching forms charts dates css components migrations bundling schema schemas"
)
SCRIPT_FILLER = FILLER | _words(
    "script scripts command target recipe executes calls invokes all code start starts builds"
    " server development production suite"
)
PLACE_FILLER = _words(
    "a an the is are and in of at function functions class classes method type constant interface"
    " struct enum component hook file module folder directory files folders"
)
PLACE_VERBS = _words("defined declared implemented lives live located defines exports")
LISTING_VERBS = _words("contains holds has")
CONSTANT_FILLER = _words("the constant value of in is defined currently")
USE_CUES = _words("use uses using depends built written powered requires run runs targets pin pins")
PASSIVE_CUES = _words("used pinned required dependency version listed")
AFTER_VERSION = _words("with and for lts or") | {""}
# After one of these, a sentence names what is not used.
NEGATIONS = _words("not never no instead rather over avoid don't without unlike nor than vs")
# With one of these, a sentence is about some other time, place or version.
ELSEWHERE = _words(
    "if when unless until since before after from upgrade upgrading upgraded downgrade migrate"
    " migrating migration bump bumped switch switched latest global globally system ci docker"
    " locally machine host upstream either or can could may consider users consumers generated"
    " support supports supported compatible compatibility tested recommended fallback optional"
    " legacy old older broke breaks fails bug their"
)
RUNTIMES = _words("node python go rust ruby php")
PACKAGE_MANAGERS = (_words("npm pnpm yarn bun"), _words("uv poetry pdm pipenv"))
# A project has one of each family, as a rule.
RIVALS = (
    _words("jest vitest mocha ava jasmine"),
    _words("eslint biome oxlint tslint"),
    _words("prettier biome oxfmt dprint"),
    _words("webpack vite parcel rspack"),
    _words("playwright cypress"),
    _words("express fastify koa hono"),
    _words("prisma drizzle typeorm sequelize"),
    _words("moment dayjs datefns luxon"),
    _words("flask fastapi django"),
    _words("black ruff yapf"),
    _words("flake8 ruff pylint"),
    _words("mypy pyright"),
)
# Names that a whole number can follow in the middle of a sentence and still be their version.
VERSIONED = _words(
    "react node vue angular svelte django rails tailwindcss vite eslint pydantic zod"
)
_ALIASES = {
    "golang": "go",
    "tailwind": "tailwindcss",
    "angularcore": "angular",
    "biomejsbiome": "biome",
    "playwrighttest": "playwright",
    "prismaclient": "prisma",
    "drizzleorm": "drizzle",
    "reactrouterdom": "reactrouter",
    "tanstackreactquery": "tanstackquery",
    "reactquery": "tanstackquery",
    "testinglibraryreact": "reacttestinglibrary",
    "sveltejskit": "sveltekit",
    "nestjscore": "nest",
    "day": "dayjs",
}


def name_key(name: str) -> str:
    """One spelling for "Next.js", "NextJS" and `next`, or "Gin" and its module path."""
    name = name.lower()
    if "." in name.partition("/")[0] and "/" in name:
        name = re.sub(r"/v\d+$", "", name).rpartition("/")[2]
    key = re.sub(r"[\W_]+", "", name)
    key = key.removesuffix("js") or key
    return _ALIASES.get(key, key)
