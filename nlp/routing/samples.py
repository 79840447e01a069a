import tomllib
from functools import cache
from pathlib import Path


@cache
def sample_duties() -> dict[str, str]:
    """Model-written duty texts, by a department's usual name."""
    return tomllib.loads(Path(__file__).with_name("sample_duties.toml").read_text(encoding="utf-8"))
