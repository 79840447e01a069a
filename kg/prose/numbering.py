"""The numbers and bullets that open paragraphs."""

import re
import unicodedata
from typing import NamedTuple

CHINESE = "[一二三四五六七八九十百零〇]{1,6}"
_DIGITS = r"\d{1,3}"
_NO_UNIT = "(?![年个日天月周元万倍米寸名份张])"
# From the outermost to the innermost, as official documents use them.
STYLES = {
    "part": rf"第({CHINESE}|{_DIGITS})(?:部分|篇|编)",
    "chapter": rf"第({CHINESE}|{_DIGITS})章",
    "division": rf"第({CHINESE}|{_DIGITS})节",
    "article": rf"第({CHINESE}|{_DIGITS})条(?![的规所第中、])",
    "named": rf"(?:事项|情[形况]|类型|第(?=.[类种]))({CHINESE}|{_DIGITS})[类种]?(?=[:：、.．\s])",
    "一、": rf"({CHINESE})\s*[、．.]",
    "（一）": rf"[（(]\s*({CHINESE})\s*[)）]",
    "1.1.1": rf"\d\d?\.\d\d?\.(\d\d?)(?![\d.]){_NO_UNIT}(?=\D)",
    "1.1": rf"\d\d?\.(\d\d?)(?![\d.]){_NO_UNIT}(?=\D)",
    "1.": rf"({_DIGITS})(?:\s*[、．]|\.(?!\d[元万倍米寸年个])|\s+(?=[一-鿿]){_NO_UNIT})",
    "（1）": rf"[（(]\s*({_DIGITS})\s*[)）]",
    "1）": rf"({_DIGITS})[)）]",
    "①": "([①-⑳])",
    "⑴": "([⑴-⒇])",
    "a.": "([a-hA-H])[.、．)）]",
}
_ORDER = [
    "part",
    "chapter",
    "division",
    "article",
    "named",
    "一、",
    "（一）",
    "1.",
    "1.1",
    "1.1.1",
    "（1）",
    "1）",
]
_PATTERNS = {style: re.compile(rf"(?:{pattern})[:：、.．]?\s*") for style, pattern in STYLES.items()}
_BULLET = re.compile(r"([•●○◆◇■□▲△►▶★☆※·*\-－—])\s*(?![-—])")


class Marker(NamedTuple):
    style: str
    # 0 for a bullet.
    number: int
    # As printed, and then the length that it takes with the space after it.
    text: str
    length: int

    @property
    def depth(self) -> int:
        return _ORDER.index(self.style) if self.style in _ORDER else len(_ORDER)

    @property
    def is_major(self) -> bool:
        return self.depth < _ORDER.index("1.")


def read_marker(line: str) -> Marker | None:
    for style, pattern in _PATTERNS.items():
        if found := pattern.match(line):
            return Marker(style, _number(found[1]), found[0].strip(), found.end())
    return Marker(found[1], 0, found[1], found.end()) if (found := _BULLET.match(line)) else None


def _number(numeral: str) -> int:
    if numeral.isdecimal():
        return int(numeral)
    if numeral.isascii():
        return ord(numeral.lower()) - ord("a") + 1
    total = digit = 0
    for value in (int(unicodedata.numeric(character)) for character in numeral):
        is_place = value in (10, 100) and len(numeral) > 1
        total, digit = (total + (digit or 1) * value, 0) if is_place else (total, value)
    return total + digit
