"""Letters on made-up services, each with its own rule, for training tiny retrievers."""

import datetime
import random

from nlp.letters import Letter

THINGS = ["犬只", "渔船", "电梯", "锅炉", "拖拉机", "广告牌", "水井", "路灯", "蜂场", "果园", "鱼塘", "仓库"]
ACTIONS = {
    "登记": "购置发票和照片",
    "年检": "上年度检验报告",
    "过户": "双方签字的转让协议",
    "报废": "回收企业的证明",
}
ASKING = ["请问{}怎么办", "想了解{}的手续", "{}要带什么", "家里老人问{}去哪里办"]
GENERAL = (
    "申请人应当如实填写表格，并对所交文件的真实性负责。"
    "委托他人代办的，另须出具委托书及双方的有效证件。复印件一律使用标准纸张，逐页签名并注明日期。"
    "窗口核对原件后当场退还，办理结果可以自取，也可以选择邮寄送达。"
)
STORY = "我们一家在乡下住了很多年，平时很少进城，对这些规定不太清楚，怕白跑一趟，所以先写信来问一问。"


def rule(thing, action):
    hours = f"{thing}管理站每周一至周五受理{action}申请，材料齐全的当场办结。"
    return f"办理{thing}{action}须提交{ACTIONS[action]}。{hours}"


def made_up_letters(count=160):
    chance, letters = random.Random(0), []
    for number in range(count):
        thing, action = chance.choice(THINGS), chance.choice(list(ACTIONS))
        date = datetime.date(2025, 1, 1) + datetime.timedelta(number)
        text = f"第{number}次来问。{STORY}" + chance.choice(ASKING).format(thing + action)
        reply = "您好，感谢您对我们工作的支持。" + rule(thing, action) + GENERAL
        letters.append(Letter("", date, f"{thing}{action}", text, reply, f"{thing}管理站"))
    return letters
