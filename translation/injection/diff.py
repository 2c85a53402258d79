"""What injection changed, word by word, for a person to review."""

import re
from difflib import SequenceMatcher

from rich.text import Text

_PARTS = re.compile(r"\w+|\W")


def word_diff(before: str, after: str) -> Text:
    """The text with [-what went-] in red and {+what came+} in green."""
    old, new = _PARTS.findall(before), _PARTS.findall(after)
    diff, gone, come = Text(), "", ""
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    for action, a, b, c, d in [*blocks, ("equal", 0, 0, 0, 0)]:
        was, now = "".join(old[a:b]), "".join(new[c:d])
        if action != "equal" or (was == " " and (gone or come) and b < len(old)):
            gone, come = gone + was, come + now
            continue
        diff.append(gone and f"[-{gone}-]", "red")
        diff.append(come and f"{{+{come}+}}", "green")
        diff.append(was)
        gone = come = ""
    return diff
