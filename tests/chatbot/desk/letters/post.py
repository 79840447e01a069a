"""Model-written letters."""

from datetime import date

from chatbot.desk.letters import models
from chatbot.desk.letters.importing import import_letters
from nlp.letters import Letter

DOG = Letter(
    "局长信箱",
    date(2015, 3, 2),
    "养犬登记证怎么办理",
    "我刚做完手术，行动不便，家里养了一只金毛。",
    "您好！您的来信已经收悉。养犬登记证须带犬只免疫证明和本人身份证，到居住地派出所办理。",
    "公安局",
)
BUS = Letter(
    "局长信箱",
    date(2016, 5, 9),
    "老年公交卡怎么年审",
    "公交卡刷不了了，听说要年审。",
    "老年公交卡每年生日当月年审，带卡和身份证到任一公交服务网点即可。",
    "交通局",
)


def add(*letters):
    """The stored letters, in order."""
    ids = import_letters(letters, "来信.xlsx").letter_ids
    return list(models.Letter.objects.filter(pk__in=ids).order_by("pk"))
