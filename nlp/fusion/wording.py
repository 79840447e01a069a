"""Names in a standard wording, which is only ever compared and never shown."""

import re
import tomllib
from importlib.resources import files

from nlp.text.cleaning import normalise

_RULES = {
    kind: [(re.compile(pattern), standard) for pattern, standard in rules]
    for kind, rules in tomllib.loads(files("nlp.fusion").joinpath("wording.toml").read_text("utf-8")).items()
}
# 1.5 is not 15, nor C+ C.
_PUNCTUATION = re.compile(r"[^\w.+]|_|(?<!\d)\.|\.(?!\d)")


def _reworded(text: str, *kinds: str) -> str:
    """A name made only of what would be dropped stays as it is."""
    for kind in kinds:
        for pattern, standard in _RULES[kind]:
            text = pattern.sub(standard, text) or text
    return text


def _bare(name: str) -> str:
    return _PUNCTUATION.sub("", normalise(name)) or name


def material_wording(name: str) -> str:
    return _reworded(_bare(name), "both", "materials")


def material_gist(wording: str) -> str:
    return _reworded(wording, "light_in_materials")


def service_wording(name: str) -> str:
    return _reworded(_bare(name), "both", "services")
