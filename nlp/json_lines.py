"""Files with one JSON object a line."""

import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

Record = TypeVar("Record")

MAX_BYTES = 20 << 20
# Databases refuse NULs and lone surrogates.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def read_json_lines(
    data: bytes, parse: Callable[[int, dict[str, Any]], Record], *, kind: str, fault: type[ValueError]
) -> list[Record]:
    """`parse` takes a line's number and its object, and raises ValueError for a bad one."""
    if len(data) > MAX_BYTES:
        raise fault(f"the file is larger than {MAX_BYTES >> 20} MB")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise fault(f"the file is not Unicode text; save it as UTF-8 ({error})") from error
    records = []
    # Not splitlines(): a text may hold a Unicode line separator.
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if line.strip():
            try:
                if not isinstance(fields := json.loads(line), dict):
                    raise ValueError("expected a JSON object")
                records.append(parse(number, fields))
            except (ValueError, RecursionError) as error:
                raise fault(f"line {number}: {error}") from error
    if not records:
        raise fault(f"the file holds no {kind}")
    return records


def text_field(fields: dict[str, Any], name: str, longest: int, *, required: bool = True) -> str:
    text = fields.get(name)
    if text is None and not required:
        return ""
    if not isinstance(text, str) or not required <= len(text.strip()) <= longest or _UNSTORABLE.search(text):
        raise ValueError(f'"{name}" must be text of {required:d} to {longest} characters')
    return text.strip()
