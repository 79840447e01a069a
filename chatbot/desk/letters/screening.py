"""What keeps a letter's reply from being published unread. Stricter than the form, where a person looks."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum, auto

from chatbot.desk.letters.models import Letter
from chatbot.desk.replies.models import MAX_TEXT
from chatbot.desk.replies.privacy import landlines, personal_details, published_numbers
from nlp.comments.standing import stands_alone
from nlp.text.cleaning import normalise, simplified
from nlp.text.people import SURNAMES, bare_names

# A longer title is the letter itself, typed into the wrong box.
LONGEST_TITLE = 40
# A landline given in answer to this many different letters is the office's.
OFFICE_LINE_FROM = 3
# A reply that repeats this many characters of the letter would publish them.
LONGEST_QUOTE = 30

_NAME = f"[{SURNAMES}][一-鿿]{{1,2}}"
_PERSONAL = re.compile(
    "|".join(
        (
            # What was masked, here or before the export, shows that the text is about somebody.
            rf"\*\*|[一-鿿]\*|[{SURNAMES}](?:某|[Xx×]{{1,2}}(?![A-Za-z]))",
            f"[{SURNAMES}][一-鿿]{{0,2}}(?:老师|医生|警官|师傅)|{_NAME}(?:主任|书记|[局所科校村镇]长)",
            f"(?:联系|当事|信访|咨询|反映|投诉|举报|留言|负责|经办|申请)人[:为是 ]?[小老]?{_NAME}(?![一-鿿])",
            f"(?:村民|居民|网民|网友|业主|户主|司机|驾驶员|民警|学生|职工)[:为是 ]?{_NAME}(?![一-鿿])",
            f"(?:当事人|参保人|经营者|[父母]亲|[兄姐妹弟哥]{{2}})[系:]?(?![方于任付])[{SURNAMES}]",
            f"[与和]{_NAME}(?:电话|取得)?联系|{_NAME}(?:违[法章]建|非法占)",
            f"(?:联系人|网民|网友):?[小老][{SURNAMES}]",
            f"^[您你]好,{_NAME}[!,:]|^(?:尊敬的)?{_NAME}[,:!] ?[您你]好",
            "[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼][A-Z][· -]?[A-Z0-9]{5}",
            r"\d+号(?:之.)?\d{3,4}室",
        )
    ),
    re.MULTILINE,
)
# Whoever reports wrongdoing is owed confidence, and so is whoever is accused.
_ACCUSING = re.compile("举报|检举|控告|揭发|贪污|受贿|腐败|以权谋私")


class Obstacle(StrEnum):
    SAYS_LITTLE = auto()
    PERSONAL = auto()
    TOO_LONG = auto()


def public_title(letter: Letter) -> str:
    return letter.title if len(letter.title) <= LONGEST_TITLE else ""


class Screen:
    def __init__(self, titles_and_replies: Iterable[tuple[str, str]] = ()) -> None:
        """The office's own landlines are learnt from the replies given here."""
        given = {(title, number) for title, reply in titles_and_replies for number in landlines(reply)}
        counts = Counter(number for _title, number in given)
        own = [number for number, count in counts.items() if count >= OFFICE_LINE_FROM]
        self._public_numbers = "\n".join([published_numbers(), *own])

    def obstacle(self, letter: Letter) -> Obstacle | None:
        if not stands_alone(letter.reply):
            return Obstacle.SAYS_LITTLE
        if len(letter.reply) > MAX_TEXT:
            return Obstacle.TOO_LONG
        return Obstacle.PERSONAL if self.is_personal(letter) else None

    def is_personal(self, letter: Letter) -> bool:
        shown = simplified(unicodedata.normalize("NFKC", f"{public_title(letter)}\n{letter.reply}"))
        return bool(
            _PERSONAL.search(shown)
            or _ACCUSING.search(normalise(letter.title))
            or personal_details(shown, self._public_numbers)[1]
            or _quotes(letter.reply, letter.text)
            or any(bare_names(shown))
            # A citizen may space a name out.
            or any(bare_names(normalise(public_title(letter))))
        )


def _quotes(reply: str, body: str) -> bool:
    return any(body[at : at + LONGEST_QUOTE] in reply for at in range(len(body) - LONGEST_QUOTE + 1))
