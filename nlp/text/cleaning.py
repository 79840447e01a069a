"""The copy of a text that models read. What a citizen is shown never passes through here."""

import re
import unicodedata

from opencc import OpenCC

from nlp.text.sounds import read_pinyin, repair_homophones

_TO_SIMPLIFIED = OpenCC("t2s")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\u200b-\u200f\u2060\ufeff\ud800-\udfff]")
_SPACE_BESIDE_CHINESE = re.compile(r"(?<=[一-鿿]) | (?=[一-鿿])")
# NFKC is many times quicker on a text that it need not change, and mostly these are all that it would.
_WIDE_MARKS = [(mark, unicodedata.normalize("NFKC", mark)) for mark in "，：；？！（）\u3000\xa0"]

# Words that ask, or are polite, and name no service.
_ASKING = re.compile(
    r"你好|您好|请问|谢谢|麻烦|(咨询|了解|问)一?下|我想|我要|想要|帮我|"
    r"(需要?|要|得)?(准备|提供|提交|携带|带|满足|符合|具备)?(什么|哪些|啥|些啥)(材料|资料|证件|东西|条件|手续|要求)?|"
    r"(所需|申请)材料|(办理|申请|受理)?(条件|流程|步骤|地点|时限|手续)|材料|(咨询|联系)?电话是?(多少)?|"
    r"(应该|该|要)?(怎么样?|如何|怎样|咋)(办理|申请|办|弄|做|走|收)?|"
    r"[在去到]?哪(里|儿|个部门|个窗口)?(可以|能)?(办理|申请|办)?|"
    r"(需要|要|得)?(多久|多长时间|几天|多少钱|几个工作日)(能|可以)?(办好|办完|办下来)?|"
    r"(收费|要钱|免费)[吗么]|费用|是多少|(可以|能)?(网上|在线|线上|代)办理?[吗么]|"
    r"能不能|可不可以|是不是|是否|可以|需要|办理|一下|[的了吗呢啊呀吧么是有那]|[\W_]"
)


def normalise(text: str) -> str:
    """One width, one script, one letter case."""
    for wide, narrow in _WIDE_MARKS:
        text = text.replace(wide, narrow)
    text = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).lower().split())
    return simplified(_SPACE_BESIDE_CHINESE.sub("", text))


def simplified(text: str) -> str:
    return _TO_SIMPLIFIED.convert(text)


def clean(text: str) -> str:
    return repair_homophones(read_pinyin(normalise(text)))


def subject(cleaned: str) -> str:
    """What a text is about, without how it asks."""
    return _ASKING.sub("", cleaned)


def asking_words(cleaned: str) -> list[str]:
    return [found[0] for found in _ASKING.finditer(cleaned) if len(found[0]) > 1]
