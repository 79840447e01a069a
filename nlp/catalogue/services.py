"""The services that ship with the product, and the topics that a question can be about."""

import tomllib
from dataclasses import dataclass, field
from importlib.resources import files


@dataclass(frozen=True)
class Service:
    name: str
    hint: str
    aliases: list[str]
    household: bool = True
    instead: list[str] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)
    from_outside: str = ""

    @property
    def names(self) -> list[str]:
        return [self.name, *self.aliases]


@dataclass(frozen=True)
class Umbrella:
    names: list[str]
    services: list[str]


_FILE = tomllib.loads(files("nlp.catalogue").joinpath("services.toml").read_text("utf-8"))
SERVICES = {key: Service(**fields) for key, fields in _FILE["services"].items()}
UMBRELLAS = [Umbrella(**fields) for fields in _FILE["umbrellas"]]

NOT_SERVICES = (
    "office_info",
    "progress",
    "complaint",
    "other_household",
    "other_service",
    "follow_up",
    "greeting",
    "thanks",
    "human",
    "unrelated",
)
TOPICS = (*SERVICES, *NOT_SERVICES)
TOPIC_PLACE = {topic: place for place, topic in enumerate(TOPICS)}
# Topics that are no business of a household office.
UNRELATED_TOPICS = frozenset(
    {"other_service", "greeting", "thanks", "unrelated"}
    | {key for key, service in SERVICES.items() if not service.household}
)

SECTION_INTENTS = ("conditions", "materials", "procedure", "location", "method_time", "fee")
INTENTS = (*SECTION_INTENTS, "unclear", "unrelated")
