"""Makes text stay text in a Markdown viewer, and still read well where there is none.

Backslashes alone would not do: viewers link a bare address whatever escapes it holds, and many take `\\[`
for the start of a formula. Nothing is interpreted inside a code span, so that is where such text goes.
"""

import re

_ASCII_RUN = re.compile(r"[!-~]+")
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$&@]|//|\.[A-Za-z]{2}|www\.", re.IGNORECASE)
# A viewer would renumber a list, and make a heading of the line above a row of dashes.
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)", re.ASCII)
_BLOCK_SIGN = re.compile(r"^(?=[-+=:])")
LINE_BREAK = "  \n"


def literal(text: str) -> str:
    """One paragraph, with the text's own line breaks."""
    return LINE_BREAK.join(_line(line) for line in map(str.strip, text.splitlines()) if line)


def heading(text: str) -> str:
    return f"### {_inline(' '.join(text.split()))}"


def listed(texts: list[str], *, numbered: bool = False) -> str:
    lines = (_line(" ".join(text.split())) for text in texts)
    return "\n".join(f"{place}. {line}" if numbered else f"- {line}" for place, line in enumerate(lines, 1))


def quoted(text: str) -> str:
    return "\n".join(f"> {line}" for line in literal(text).split("\n"))


def _line(line: str) -> str:
    return _BLOCK_SIGN.sub(r"\\", _LIST_NUMBER.sub(r"\1\\\2", _inline(line)))


def _inline(line: str) -> str:
    return _ASCII_RUN.sub(lambda run: _code(run[0]) if _MARKUP.search(run[0]) else run[0], line)


def _code(run: str) -> str:
    if "`" not in run:
        return f"`{run}`"
    fence = "`" * (1 + max(map(len, re.findall("`+", run))))
    return f"{fence} {run} {fence}"
