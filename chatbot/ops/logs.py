"""Log lines that say what failed and where, and never what a citizen wrote.

Exceptions and libraries quote their input: a database error holds the failing row, and a 404 the path.
So a line keeps what programmers wrote, and leaves out the values.
"""

import logging
import os
import re
import threading
import traceback
from collections.abc import Iterator, Mapping
from types import TracebackType
from typing import Any

from chatbot.ops.routes import route_of

LEFT_OUT = "…"
OWN_LOGGERS = ("chatbot.", "kg.", "nlp.")
# In a library's message that comes ready-made, values start after one of these.
_VALUES_BEGIN = re.compile(r"""[:'"(<\[{=/\n].*""", re.DOTALL)
# The last net. Every message is in English, and none needs a number as long as a phone's.
_PERSONAL = re.compile(r"[^\x00-\x7f]+|(%[0-9A-Fa-f]{2})+|(\\u[0-9a-f]{4})+|\d{7,}")


class PrivateFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = _PERSONAL.sub(LEFT_OUT, _message(record))
        return super().format(
            logging.makeLogRecord(vars(record) | {"msg": message, "args": (), "exc_text": None})
        )

    def formatException(self, ei: Any) -> str:
        return "".join(_trace(ei[1], ei[2], set())).rstrip() if ei[1] else ""


def log_thread_crash(crash: threading.ExceptHookArgs) -> None:
    """Python's own hook prints the exception's message, past every formatter."""
    if crash.exc_type is not SystemExit:
        logging.getLogger(__name__).error("A thread crashed", exc_info=crash.exc_value)


def describe(error: BaseException) -> str:
    """Its class, and the code that the system or the database gave it."""
    kind = type(error)
    name = kind.__name__ if kind.__module__ == "builtins" else f"{kind.__module__}.{kind.__name__}"
    if isinstance(error, OSError) and isinstance(error.errno, int) and error.errno > 0:
        return f"{name} ({os.strerror(error.errno)})"
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None)
    return f"{name} ({code})" if code else name


def _message(record: logging.LogRecord) -> str:
    if path := getattr(getattr(record, "request", None), "path_info", None):
        return f"{getattr(record, 'status_code', '')} {route_of(path)}"
    if isinstance(record.msg, BaseException):
        return describe(record.msg)
    template, is_own = str(record.msg), record.name.startswith(OWN_LOGGERS)
    if not record.args:
        return template if is_own else _VALUES_BEGIN.sub(f" {LEFT_OUT}", template)

    def shown(value: object) -> object:
        if isinstance(value, BaseException):
            return describe(value)
        return value if is_own or isinstance(value, int | float) else LEFT_OUT

    try:
        if isinstance(record.args, Mapping) and "%(" in template:
            return template % {key: shown(value) for key, value in record.args.items()}
        return template % tuple(map(shown, record.args if isinstance(record.args, tuple) else [record.args]))
    # Left to `logging`, a mismatch would print the arguments as they are.
    except (TypeError, ValueError, KeyError):
        return template


def _trace(error: BaseException, frames: TracebackType | None, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    for earlier in [cause, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())]:
        if earlier is not None and id(earlier) not in seen:
            yield from _trace(earlier, earlier.__traceback__, seen)
            yield "which led to:\n"
    yield "Traceback (most recent call last):\n"
    yield from traceback.format_tb(frames)
    yield f"{describe(error)}\n"
