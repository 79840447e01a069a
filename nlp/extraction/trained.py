"""The three trained models together: the tagger finds spans, and the other two say which case each is for."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from nlp.extraction.composing import CASE
from nlp.extraction.cues import MENTIONS
from nlp.extraction.judging import Judgement, Passages, SentenceModel
from nlp.extraction.parsing import Parser, parser_in_child
from nlp.extraction.relations.classifier import NO_RELATION, Pair, RelationClassifier
from nlp.extraction.triples.extractor import TripleExtractor
from nlp.extraction.triples.table import Triple
from nlp.neural.folder import read_settings
from nlp.tagging.pieces import windows
from nlp.tagging.spans import Span, Stretch
from nlp.tagging.tagger import Tagger

SPANS, RELATIONS, TRIPLES = "spans", "relations", "triples"
# A unit may be several tokens, and the encoder reads 512.
TRIPLE_WINDOW = 250
# With MLSRel's word for a pair, the classifier need only not object. Without it, it must be sure.
CONFIRMED_AT, ALONE_AT = 0.3, 0.95
# A mention that the starter's cues miss counts only where the starter half believes it too.
MENTION_AT = 0.2
# As long as 属于 or 申请.
LEAD = 2


def pair_of(text: str, case: Stretch, span: Stretch) -> Pair:
    """With only the text from the one to the other, which is what tells."""
    return Pair(text[slice(*case)], text[slice(*span)], text[min(case + span) : max(case + span)])


def _overlap(one: Sequence[int], other: Sequence[int]) -> int:
    return max(0, min(one[1], other[1]) - max(one[0], other[0]))


class TrainedModels:
    def __init__(self, folder: Path) -> None:
        self.tagger = Tagger(folder / SPANS)
        self.classifier = RelationClassifier(folder / RELATIONS)
        self.extractor = TripleExtractor.load(folder / TRIPLES)
        self.parser: str = read_settings(folder)["parser"]

    def judge(self, starter: SentenceModel, passages: Passages) -> Iterator[list[Judgement]]:
        with parser_in_child(self.parser) as parse:
            for (text, stretches), judgements in zip(passages, starter.judge(passages), strict=True):
                spans = self.tagger.tag(text)
                links = self.links(text, spans, parse)
                yield [
                    _refined(judgement, sentence, stretches, spans, links)
                    for judgement, sentence in zip(judgements, stretches, strict=True)
                ]

    def links(self, text: str, spans: Sequence[Span], parse: Parser) -> list[Triple]:
        """Each tagged span that belongs to a case, with that case."""
        cases = [(span.start, span.end) for span in spans if span.kind == CASE]
        joint = [
            ((start + subject[0], start + subject[1]), (start + target[0], start + target[1]))
            for start, end in windows(text, TRIPLE_WINDOW)
            if any(_overlap(case, (start, end)) for case in cases)
            for subject, _, target in self.extractor.extract(text[start:end], parse(text[start:end]))
        ]
        links = []
        for start, end, kind in spans:
            named = [c for c in cases if any(_overlap(c, s) and _overlap((start, end), t) for s, t in joint)]
            candidates = named or [case for case in cases if case[1] <= start]
            if kind != CASE and candidates:
                chances = self.classifier.chances(pair_of(text, candidates[-1], (start, end)))
                if 1 - chances.get(NO_RELATION, 0) >= (CONFIRMED_AT if named else ALONE_AT):
                    links.append(Triple(candidates[-1], kind, (start, end)))
        return links


def _refined(
    first: Judgement,
    sentence: Stretch,
    sentences: Sequence[Stretch],
    spans: Sequence[Span],
    links: Sequence[Triple],
) -> Judgement:
    """The starter keeps its say on the section: tuned on composed prose, the tagger misreads real remarks."""
    tagged = {kind for start, end, kind in spans if _overlap((start, end), sentence)}
    mentions = first.mentions | {
        kind for kind in tagged & MENTIONS.keys() if first.chances[kind] >= MENTION_AT
    }
    # Words deep inside a sentence qualify something in it, and are no case of the item.
    subjects = (link.subject for link in links if _overlap(link.object, sentence))
    case = next(
        (words for words in subjects if any(0 <= words[0] - start <= LEAD for start, _ in sentences)), None
    )
    # Where the sentence itself opens with its case, those words stand.
    opens_with_it = first.case and first.case[0] >= sentence[0]
    return Judgement(first.chances, mentions, first.case if opens_with_it else case or first.case)
