"""Model-written reports. {trigger} marks an event and [R words] an argument; | parts two events."""

import json
import re

ROLES = {"T": "Time", "L": "Location", "P": "Participant", "O": "Object"}
_PIECE = re.compile(r"\{(?:(\w+) )?(.+?)\}|\[([TLPO]) (.+?)\]|[^{\[]+")


def labelled(title, report_time, *marked):
    """A line of the Chinese Emergency Corpus."""
    sentences, events = [], []
    for place, sentence in enumerate(marked):
        text = ""
        for stretch in sentence.split("|"):
            event = {"sentence": place, "arguments": []}
            for piece in _PIECE.finditer(stretch):
                kind, trigger, role, argument = piece.groups()
                start, text = len(text), text + (trigger or argument or piece[0])
                if trigger:
                    events.append(event | {"type": kind or "action", "trigger": {"span": [start, len(text)]}})
                elif role:
                    event["arguments"].append({"role": ROLES[role], "span": [start, len(text)]})
        sentences.append(text)
    fields = {"title": title, "report_time": report_time, "category": "交通事故"}
    return fields | {"sentences": sentences, "events": events}


def as_file(*lines):
    return "\n".join(json.dumps(line, ensure_ascii=False) for line in lines).encode()


CAMPUS = labelled(
    "校门口两车相撞",
    "2025年1月1日 来源：云栖日报",
    "[T 1月1日]{statement 讯}，|[T 昨天晚上8点]，[L 杭州市云栖大学东门]，[O 一辆货车]与[O 一辆电动车]{相撞}，"
    "|[P 2名学生]{受伤}。",
    "[P 交警]已{控制}[P 货车司机]，|司机未{饮酒}，家属电话13800138000。",
    "[T 去年3月]，[L 该校西门]的一起事故造成|[P 1人]{死亡}。",
)
BRIDGE = labelled(
    "客车侧翻 <b>无人受伤</b>",
    "2025-03-02 09:00",
    "[T 3月1日凌晨]，[O 一辆从杭州开出的中巴]在[L 成都市南京路大桥]{侧翻}，|无人{受伤}。",
    "[P 消防队员]{救出}[P 12名乘客]。",
    "警方称司机酒后驾驶。",
) | {"methods": ["统计分析"]}
UNDATED = labelled("搅拌车追尾", "2025-03-20", "[T 近日]，[O 一辆搅拌车]在[L 长桥隧道]{追尾}。")
REPORTS = [CAMPUS, BRIDGE, UNDATED]
