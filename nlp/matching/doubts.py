"""Why a row that is surely on the question's topic may still not answer it."""

import re

from nlp.calibration import LETTER_LENGTH
from nlp.matching.reading import Reading

# Someone whose application is stuck, refused or over names the service, and often needs more than its row.
TROUBLE_ODDS = 0.04
# The neural model finds a letter's topic even where the letter asks about something beside it. How often
# that gives a wrong row depends on how the guide is cut, which only the office's labels can teach.
UNTAUGHT_ODDS = 0.3
# With this many labels, half of that doubt is gone.
HALF_TAUGHT = 150

_TROUBLE = re.compile(
    "不通过|至今|迟迟|还[没未]有?[办拿收下出到批]|[没无未].{0,4}(回复|消息|结果|音讯)|为什么|为何|无法|不给|不让|[填写弄搞]错"
    "|有误(?!.*[改更])|[未没]有?[收拿]到|已经?(由.{1,3})?办[理好完了]|放弃|不想迁|不配合|推诿|不知情"
)


def doubted(confidence: float, reading: Reading, labels: int) -> float:
    """For a confidence that rests on the catalogue alone. `labels` counts those of real questions."""
    text = reading.whole or reading.text
    odds = TROUBLE_ODDS if _TROUBLE.search(text) else 1.0
    if reading.vector is not None and len(text) >= LETTER_LENGTH:
        odds *= UNTAUGHT_ODDS ** (0.5 ** (labels / HALF_TAUGHT))
    return confidence * odds / (1 - confidence + odds * confidence)
