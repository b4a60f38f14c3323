"""The public API. docs/plugins.md explains it; each name is imported on first use."""

from memlint.model.lazy import TYPE_CHECKING, lazy_exports

__version__ = "0.1.0"

if TYPE_CHECKING:
    from memlint.claims import relate as relate
    from memlint.config.schema import Config as Config
    from memlint.formats.dates import parse_date as parse_date
    from memlint.formats.dates import parse_days as parse_days
    from memlint.formats.frontmatter import Frontmatter as Frontmatter
    from memlint.formats.frontmatter import Value as Value
    from memlint.formats.markdown import MAX_NESTING as MAX_NESTING
    from memlint.formats.markdown import Block as Block
    from memlint.formats.markdown import Link as Link
    from memlint.formats.secrets import find_secrets as find_secrets
    from memlint.formats.secrets import mask as mask
    from memlint.formats.secrets import quote as quote
    from memlint.lint.engine import check as check
    from memlint.lint.rule import file_rule as file_rule
    from memlint.lint.rule import ignore_rule as ignore_rule
    from memlint.lint.rule import rules_in as rules_in
    from memlint.lint.rule import store_rule as store_rule
    from memlint.lint.selection import Selection as Selection
    from memlint.lint.suppression import UnusedIgnore as UnusedIgnore
    from memlint.memory.document import Document as Document
    from memlint.memory.extract import per_file as per_file
    from memlint.memory.memory import Memory as Memory
    from memlint.memory.project import Project as Project
    from memlint.memory.store import Store as Store
    from memlint.model.environment import Environment as Environment
    from memlint.model.errors import MemlintError as MemlintError
    from memlint.model.finding import Finding as Finding
    from memlint.model.finding import Fix as Fix
    from memlint.model.finding import Related as Related
    from memlint.model.finding import Severity as Severity
    from memlint.model.kinds import ALL_KINDS as ALL_KINDS
    from memlint.model.kinds import ENTRY_KINDS as ENTRY_KINDS
    from memlint.model.kinds import MARKDOWN_KINDS as MARKDOWN_KINDS
    from memlint.model.kinds import Kind as Kind
    from memlint.model.kinds import Tier as Tier
    from memlint.model.plan import Edit as Edit
    from memlint.model.plan import Removal as Removal
    from memlint.model.rule import Rule as Rule
    from memlint.model.span import Span as Span
    from memlint.model.wording import count as count
    from memlint.model.wording import did_you_mean as did_you_mean
    from memlint.model.wording import nearest as nearest
    from memlint.plugins import Plugins as Plugins
    from memlint.plugins import hookimpl as hookimpl
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "claims": ["relate"],
            "config.schema": ["Config"],
            "formats.dates": ["parse_date", "parse_days"],
            "formats.frontmatter": ["Frontmatter", "Value"],
            "formats.markdown": ["MAX_NESTING", "Block", "Link"],
            "formats.secrets": ["find_secrets", "mask", "quote"],
            "lint.engine": ["check"],
            "lint.rule": ["file_rule", "ignore_rule", "rules_in", "store_rule"],
            "lint.selection": ["Selection"],
            "lint.suppression": ["UnusedIgnore"],
            "memory.document": ["Document"],
            "memory.extract": ["per_file"],
            "memory.memory": ["Memory"],
            "memory.project": ["Project"],
            "memory.store": ["Store"],
            "model.environment": ["Environment"],
            "model.errors": ["MemlintError"],
            "model.finding": ["Finding", "Fix", "Related", "Severity"],
            "model.kinds": ["ALL_KINDS", "ENTRY_KINDS", "MARKDOWN_KINDS", "Kind", "Tier"],
            "model.plan": ["Edit", "Removal"],
            "model.rule": ["Rule"],
            "model.span": ["Span"],
            "model.wording": ["count", "did_you_mean", "nearest"],
            "plugins": ["Plugins", "hookimpl"],
        },
    )
