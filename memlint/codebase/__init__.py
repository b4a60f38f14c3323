"""The repository as the source of truth, and notes checked against it."""

from typing import TYPE_CHECKING

from memlint.model.lazy import lazy_exports

if TYPE_CHECKING:
    from memlint.codebase.comparison.archiving import archiving_fixes as archiving_fixes
    from memlint.codebase.comparison.changed_evidence import changed_evidence as changed_evidence
    from memlint.codebase.comparison.missing_commands import missing_commands as missing_commands
    from memlint.codebase.comparison.missing_paths import missing_paths as missing_paths
    from memlint.codebase.comparison.missing_symbols import missing_symbols as missing_symbols
    from memlint.codebase.comparison.statements import contradicted as contradicted
    from memlint.codebase.comparison.statements import derivable as derivable
    from memlint.codebase.comparison.statements import repeated as repeated
    from memlint.codebase.kinds import PROJECT_KINDS as PROJECT_KINDS
    from memlint.codebase.kinds import compared_documents as compared_documents
    from memlint.codebase.manifests.manifest import Proof as Proof
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "comparison.archiving": ["archiving_fixes"],
            "comparison.changed_evidence": ["changed_evidence"],
            "comparison.missing_commands": ["missing_commands"],
            "comparison.missing_paths": ["missing_paths"],
            "comparison.missing_symbols": ["missing_symbols"],
            "comparison.statements": ["contradicted", "derivable", "repeated"],
            "kinds": ["PROJECT_KINDS", "compared_documents"],
            "manifests.manifest": ["Proof"],
        },
    )
