"""A made-up office, in which buses moved from one department to another."""

import datetime
import random

from nlp.letters import Letter

SUBJECTS = {
    "公安局": ["身份证丢了怎么补办", "孩子落户需要什么材料", "居住证到期了去哪里续签", "电动车被偷了"],
    "教育局": ["孩子上小学怎么报名", "幼儿园学费太贵", "转学要办什么手续", "学校违规补课"],
    "建设局": ["路灯不亮了", "路面破损没人修", "下水道堵塞积水"],
    "交通局": ["公交车经常脱班", "建议增设公交站点", "公交线路能不能延伸"],
}
OPENINGS = ["你好，", "请问", "我住在云栖小区，", "望江新城这边", "柳溪镇", "麻烦问一下，", ""]


def office_letters(count=240):
    chance, letters = random.Random(0), []
    for number in range(count):
        department = list(SUBJECTS)[number % 4]
        subject = chance.choice(SUBJECTS[department])
        if department == "交通局" and number < 0.6 * count:
            department = "建设局"
        date = datetime.date(2022, 1, 1) + datetime.timedelta(5 * number)
        text = f"{chance.choice(OPENINGS)}{subject}？"
        letters.append(Letter("区长信箱", date, subject[:6], text, "已转经办科室处理。", department))
    return letters
