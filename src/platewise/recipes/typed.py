"""Names and notes as people type them."""

import re

#: Controls, line and paragraph separators, marks that reverse the text after them, and half characters.
_NOT_IN_A_LINE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def is_one_line(text: str) -> bool:
    """`str.isprintable` would refuse no-break spaces, the joiners of Persian and emoji, and new emoji."""
    return not _NOT_IN_A_LINE.search(text)
