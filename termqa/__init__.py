"""Check translations against a term bank.

import termqa

result = termqa.check("job.sdlxliff", terms="bank.xlsx")
for finding in result.findings:
    print(finding.segment, finding.kind, finding.reason)
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from termqa.analysis.extraction.records import CandidateTerm as CandidateTerm
    from termqa.analysis.extraction.records import Extraction as Extraction
    from termqa.api import apply as apply
    from termqa.api import check as check
    from termqa.api import extract as extract
    from termqa.api import fix as fix
    from termqa.api import replace as replace
    from termqa.api import report as report
    from termqa.api import retranslate as retranslate
    from termqa.api import save as save
    from termqa.api import segments as segments
    from termqa.api import stats as stats
    from termqa.api import terms as terms
    from termqa.banks.problems import Problem as Problem
    from termqa.banks.readings import Reading as Reading
    from termqa.banks.term_list import TermList as TermList
    from termqa.findings import Finding as Finding
    from termqa.jobs.checking import Result as Result
    from termqa.jobs.checking import Summary as Summary
    from termqa.jobs.saving import SaveResult as SaveResult
    from termqa.reporting.frames import Report as Report
    from termqa.reporting.frames import Statistics as Statistics
    from termqa.suggesting.job_fixes import Fixes as Fixes
    from termqa.suggesting.records import Suggestions as Suggestions
    from termqa_importers.checklists.records import Rule as Rule
    from termqa_importers.errors import InputError as InputError
    from termqa_importers.jobs.passages import Passage as Passage
    from termqa_importers.records import Segment as Segment
else:
    _HOMES = {
        **dict.fromkeys(
            ["apply", "check", "report", "retranslate", "save", "segments", "stats", "terms"],
            "termqa.api",
        ),
        "extract": "termqa.api",
        "CandidateTerm": "termqa.analysis.extraction.records",
        "Extraction": "termqa.analysis.extraction.records",
        **dict.fromkeys(["fix", "replace"], "termqa.api"),
        "Fixes": "termqa.suggesting.job_fixes",
        "Problem": "termqa.banks.problems",
        "Reading": "termqa.banks.readings",
        "TermList": "termqa.banks.term_list",
        "Finding": "termqa.findings",
        "Result": "termqa.jobs.checking",
        "Summary": "termqa.jobs.checking",
        "Passage": "termqa_importers.jobs.passages",
        "SaveResult": "termqa.jobs.saving",
        "Report": "termqa.reporting.frames",
        "Statistics": "termqa.reporting.frames",
        "Suggestions": "termqa.suggesting.records",
        "Rule": "termqa_importers.checklists.records",
        "InputError": "termqa_importers.errors",
        "Segment": "termqa_importers.records",
    }
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        """Import on first use, so that `termqa --help` does not load the matcher."""
        if name not in _HOMES:
            raise AttributeError(f"module 'termqa' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return __all__
