"""Looks for personal details in words that every citizen will read."""

import re
import unicodedata
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from chatbot.answering.directory import Directory
from chatbot.chat import office
from chatbot.guides import live
from nlp.text.cleaning import simplified
from nlp.text.masking import mask_personal
from nlp.text.people import SURNAMES

# These may as well be the office's own, so a person decides.
_DOUBTFUL = re.compile(
    rf"[{SURNAMES}][一-鿿]{{0,2}}(?:先生|女士|小姐|同志|同学)|"
    rf"(?:我叫|名叫|姓名[:是为]?|本人|我是) ?[{SURNAMES}][一-鿿]{{1,2}}(?![一-鿿])|"
    r"(?:我叫|名叫)[一-鿿]{2,3}|"
    r"[a-z0-9_.+-]+@[a-z0-9-]+\.[a-z.]+|微信号?:? ?[a-z][a-z0-9_-]{5,}|(?<![a-z0-9])[a-z]{1,2}\d{7,8}(?!\d)|"
    r"\d+(?:号楼|栋|幢|单元)[\d单元-]*\d+室?",
    re.IGNORECASE,
)
_LANDLINE = re.compile(r"(?:0\d{2,3})?[2-9]\d{6,7}")
# A release never changes, so its numbers are found once.
_in_guides: WeakKeyDictionary[Directory, set[str]] = WeakKeyDictionary()


def check_impersonal(text: str, *, confirmed: bool) -> None:
    """Mobile and ID numbers never pass. What only may be personal passes once someone has `confirmed` it."""
    certain, doubtful = personal_details(text, published_numbers())
    if certain:
        message = _("Take out these personal numbers first: %s") % "、".join(certain)
        raise ValidationError(message, code="personal")
    if doubtful and not confirmed:
        message = _("These may be personal details: %s. Take them out, or confirm that they are not.")
        raise ValidationError(message % "、".join(doubtful), code="doubtful")


def personal_details(text: str, public_numbers: str) -> tuple[list[str], list[str]]:
    """What is certainly personal, and all that may be."""
    plain = "".join(
        char for char in unicodedata.normalize("NFKC", text) if unicodedata.category(char) != "Cf"
    )
    numbers = [number for number in _numbers(plain) if _digits(number) not in public_numbers]
    certain = [number for number in numbers if not _LANDLINE.fullmatch(_digits(number))]
    return certain, numbers + _DOUBTFUL.findall(simplified(plain))


def landlines(text: str) -> set[str]:
    return set(filter(_LANDLINE.fullmatch, map(_digits, _numbers(unicodedata.normalize("NFKC", text)))))


def mask_all_but_landlines(text: str) -> str:
    """For an office's own words, where a landline is most likely the number to call."""

    def masked(stars: re.Match[str]) -> str:
        number = text[stars.start() : stars.end()]
        return number if _LANDLINE.fullmatch(_digits(unicodedata.normalize("NFKC", number))) else stars[0]

    return re.sub(r"\*+", masked, mask_personal(text))


def _numbers(text: str) -> list[str]:
    text = text.replace("*", "#")
    return [text[found.start() : found.end()] for found in re.finditer(r"\*+", mask_personal(text))]


def _digits(number: str) -> str:
    return re.sub(r"\W", "", number)


def published_numbers() -> str:
    """Those that citizens already read in the guide or the office profile, one a line."""
    engine = live.engine()
    profile = office.profile(timezone.localdate(), sample=engine.sample)
    phones = [profile["phone"], *(hall["phone"] for hall in profile["halls"])] if profile else []
    if (in_guide := _in_guides.get(directory := engine.directory)) is None:
        cells = (cell for row in directory.rows.values() for cell in row.cells.values())
        in_guide = _in_guides[directory] = _long_numbers(cells)
    return "\n".join(in_guide | _long_numbers(phones))


def _long_numbers(texts: Iterable[str]) -> set[str]:
    return set(re.findall(r"\d{7,}", re.sub(r"[ ()（）-]", "", "\n".join(texts))))
