"""What one run of the benchmark was asked for, and its scratch homes."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks.served import Served

SIZES = ("small", "large", "tenfold")
INTERFACES = ("page", "api", "command")


@dataclass
class Trial:
    folder: Path
    sizes: Sequence[str]
    interfaces: Sequence[str]
    postgres: bool

    def amounts(self, small: int, large: int, tenfold: int) -> list[int]:
        by_size = dict(zip(SIZES, (small, large, tenfold), strict=True))
        return [by_size[size] for size in self.sizes]

    def file(self, name: str, data: bytes) -> Path:
        (path := self.folder / name).write_bytes(data)
        return path

    @cached_property
    def sample_home(self) -> Path:
        """As after the first start, but with no account yet."""
        office = Served(self.folder / "sample")
        office.shell("from chatbot.guides.publishing import publish_sample; publish_sample()")
        return office.home

    @contextmanager
    def office(self, like: Path | None = None, **settings: object) -> Iterator[Served]:
        """Not started. Its home is a copy of `like`, or else empty."""
        home = self.folder / "home"
        if like:
            shutil.copytree(like, home)
        try:
            yield Served(home, **settings)
        finally:
            shutil.rmtree(home)
