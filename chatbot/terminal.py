"""A command's line of progress."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock, Thread
from time import monotonic
from typing import Any, TextIO

from django.core.management.base import OutputWrapper
from tqdm import tqdm

from chatbot import progress

PATIENCE_SECONDS = 0.7
REDRAW_SECONDS = 0.2


class ProgressLine:
    """Shows once a command has printed nothing for a while. Its clock runs even where no share is known."""

    def __init__(self, terminal: TextIO) -> None:
        self._terminal, self._lock = terminal, Lock()
        self._stage, self._began = "working", monotonic()
        self._share: float | None = None
        self._quiet_since = monotonic()
        self._bar: tqdm[Any] | None = None
        self._stopped, self._drawing = Event(), Thread(target=self._keep_drawing, daemon=True)

    @contextmanager
    def shown(self) -> Iterator[None]:
        self._drawing.start()
        try:
            with progress.heard_by(self._hear):
                yield
        finally:
            self.stop()

    def stop(self) -> None:
        self._stopped.set()
        self._drawing.join()
        self._clear()

    @contextmanager
    def making_way(self, *, clear: bool) -> Iterator[None]:
        """For other output. Nothing is drawn while that waits, as it does for a pager."""
        with self._lock:
            if clear:
                self._clear()
            yield

    def _clear(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar, self._quiet_since = None, monotonic()

    def _hear(self, stage: str, share: float | None) -> None:
        with self._lock:
            if stage != self._stage:
                self._stage, self._began = stage, monotonic()
            self._share = share

    def _keep_drawing(self) -> None:
        while not self._stopped.wait(REDRAW_SECONDS):
            self._draw()

    def _draw(self) -> None:
        with self._lock:
            if monotonic() < self._quiet_since + PATIENCE_SECONDS:
                return
            if self._bar is None:
                self._bar = tqdm(file=self._terminal, leave=False, bar_format=" ", dynamic_ncols=True)
            shape = "{desc}… {elapsed}" if self._share is None else "{l_bar}{bar}| {elapsed}<{remaining}"
            state = {"n": self._share or 0, "total": 1, "elapsed": monotonic() - self._began}
            words = {"prefix": self._stage, "bar_format": shape}
            self._bar.display(tqdm.format_meter(**self._bar.format_dict | state | words))


class OutputBeside(OutputWrapper):
    """A command's output, kept clear of its line of progress."""

    def __init__(self, out: Any, line: ProgressLine) -> None:
        super().__init__(out._out)
        self.style_func, self._line = out.style_func, line

    def write(self, *arguments: Any, **options: Any) -> None:  # type: ignore[override]
        with self._line.making_way(clear=self.isatty()):
            super().write(*arguments, **options)
            self.flush()
