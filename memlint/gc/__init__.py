"""Planners that collect a session graph, and what the graph's rules share with them."""

from typing import TYPE_CHECKING

from memlint.model.lazy import lazy_exports

if TYPE_CHECKING:
    from memlint.gc.collect import collect_unattended as collect_unattended
    from memlint.gc.drift import Drift as Drift
    from memlint.gc.drift import graph_drift as graph_drift
    from memlint.gc.editing import cut_records as cut_records
    from memlint.gc.editing import record_removal as record_removal
    from memlint.gc.editing import set_member as set_member
    from memlint.gc.merging import twins as twins
    from memlint.gc.redundancy import redundancies as redundancies
    from memlint.gc.repairs import faults as faults
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "collect": ["collect_unattended"],
            "drift": ["Drift", "graph_drift"],
            "editing": ["cut_records", "record_removal", "set_member"],
            "merging": ["twins"],
            "redundancy": ["redundancies"],
            "repairs": ["faults"],
        },
    )
