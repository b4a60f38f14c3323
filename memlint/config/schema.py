"""Every setting and its default. docs/configuration.md explains them."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from memlint.model.finding import Severity

Positive = Annotated[int, Meta(ge=1, le=100_000_000)]
Days = Annotated[int, Meta(ge=0, le=100_000)]  # a TTL of 0 never expires
EntryField = Literal["evidence", "confidence", "last-validated"]


class Table(Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    pass


class WikiSettings(Table, frozen=True):
    paths: tuple[str, ...] = ()
    require: tuple[EntryField, ...] | None = None  # None: what most entries of a wiki carry
    ttl_days: Days = 90
    ttl_by_type: dict[str, Days] = {}


class VaultSettings(Table, frozen=True):
    path: str | None = None
    require: tuple[EntryField, ...] = ()
    ttl_days: Days = 0


class GraphSettings(Table, frozen=True):
    paths: tuple[str, ...] = ()


class GcSettings(Table, frozen=True):
    promote: bool = True
    max_promotions: Annotated[int, Meta(ge=0)] = 5
    scratch_types: tuple[str, ...] = ()
    scratch_ttl_days: Days = 14


class SkillSettings(Table, frozen=True):
    strict_spec: bool = False
    listing_budget: Positive | None = None  # None: what the host's settings give


class LimitSettings(Table, frozen=True):
    index_lines: Positive = 200
    index_units: Positive = 25_000
    codex_bytes: Positive = 32_768
    context_tokens: Positive = 20_000


class FreshnessSettings(Table, frozen=True):
    half_life_days: dict[str, Positive] = {}
    grace_days: Days = 7


class HookSettings(Table, frozen=True):
    capture: bool = False
    guards: bool = False


class Guard(Table, frozen=True):
    name: str
    reason: str
    command: str | None = None
    unless: tuple[str, ...] = ()
    edit: str | None = None
    must_match: tuple[str, ...] = ()
    must_not_match: tuple[str, ...] = ()


class NotifySettings(Table, frozen=True):
    urls: tuple[str, ...] = ()


class Config(Table, frozen=True):
    select: tuple[str, ...] | None = None  # None: every rule that is on by default
    extend_select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    per_file_ignores: dict[str, tuple[str, ...]] = {}
    severity: dict[str, Severity] = {}
    extend_safe_fixes: tuple[str, ...] = ()
    extend_unsafe_fixes: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    fail_on: Severity = Severity.ERROR
    baseline: str | None = None
    wiki: WikiSettings = WikiSettings()
    vault: VaultSettings = VaultSettings()
    graph: GraphSettings = GraphSettings()
    gc: GcSettings = GcSettings()
    skills: SkillSettings = SkillSettings()
    limits: LimitSettings = LimitSettings()
    freshness: FreshnessSettings = FreshnessSettings()
    hooks: HookSettings = HookSettings()
    guards: tuple[Guard, ...] = ()
    notify: NotifySettings = NotifySettings()
    plugin: dict[str, dict[str, Any]] = {}
