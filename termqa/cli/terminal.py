"""Users' text, made safe to print."""

import re

# Control characters could move the cursor or recolour the screen, and overrides reorder a line.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _CONTROLS.sub(lambda control: " " if control[0].isspace() else "\ufffd", text)
