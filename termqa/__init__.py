"""Check translations against a term bank.

import termqa

result = termqa.check("job.csv", terms="bank.xlsx")
for finding in result.findings:
    print(finding.segment, finding.kind, finding.reason)
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from termqa.api import check, terms
    from termqa.banks.problems import Problem
    from termqa.banks.readings import Reading
    from termqa.banks.term_list import TermList
    from termqa.checking.findings import Finding
    from termqa.checking.job import Result, Summary
    from termqa_importers.errors import InputError

__all__ = [
    "Finding",
    "InputError",
    "Problem",
    "Reading",
    "Result",
    "Summary",
    "TermList",
    "check",
    "terms",
]

_HOMES = {
    "Finding": "termqa.checking.findings",
    "InputError": "termqa_importers.errors",
    "Result": "termqa.checking.job",
    "Summary": "termqa.checking.job",
    "Problem": "termqa.banks.problems",
    "Reading": "termqa.banks.readings",
    "TermList": "termqa.banks.term_list",
    "check": "termqa.api",
    "terms": "termqa.api",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import on first use, so that `termqa --help` does not load the matcher."""
        if name not in _HOMES:
            raise AttributeError(f"module 'termqa' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return __all__
