import random

import pytest
from tokenizers import Tokenizer

from nlp.extraction.parsing import ROOT, Arc, Parse, ParserUnavailableError, parse_all
from nlp.extraction.relations.classifier import NO_RELATION, Pair, RelationClassifier
from nlp.extraction.relations.making import make_classifier
from nlp.extraction.triples.extractor import TripleExtractor
from nlp.extraction.triples.making import TripleExample, TripleTraining
from nlp.extraction.triples.table import Triple, Units
from nlp.neural.tuning import Tuning
from nlp.tagging.pieces import Pieces

TUNING = Tuning(epochs=3, learning_rate=3e-3, batch_size=8, dropout=0.0)
OBJECTS = {"身份证": "materials", "派出所": "location"}


def test_the_table_holds_triples_that_share_entities_and_pairs():
    units, relations = Units("夫妻投靠带 A4 纸和结婚证"), ["a", "b"]
    triples = [
        Triple((0, 4), "a", (6, 10)),
        Triple((0, 4), "a", (11, 14)),
        Triple((0, 4), "b", (11, 14)),
        Triple((6, 8), "b", (6, 8)),
    ]
    assert units.triples(units.cells(triples, relations), relations) == triples


def test_arcs_between_words_become_arcs_between_units(tiny_encoder):
    pieces = Pieces(Tokenizer.from_file(f"{tiny_encoder}/tokenizer.json"))
    parse = Parse([Arc(0, ROOT, "root"), Arc(2, 0, "object")])
    given = Units("办理户口").inputs(pieces, parse, ["object", "root"])
    assert given["heads"][0, 0].tolist() == [0, 0, 1, 1, 3]
    assert given["labels"][0].tolist() == [[0, 2, 0, 1, 0], [0] * 5]


def test_spacy_gives_arcs_by_place(tmp_path):
    spacy = pytest.importorskip("spacy")
    pipeline = spacy.blank("en")
    pipeline.add_pipe("parser").add_label("dep")
    pipeline.initialize()
    pipeline.to_disk(tmp_path)
    [parse] = parse_all(f"spacy:{tmp_path}", ["Bean was born"])
    assert [arc.word for arc in parse.syntactic] == [0, 5, 9]
    assert ROOT in {arc.head for arc in parse.syntactic} <= {ROOT, 0, 5, 9}
    with pytest.raises(ParserUnavailableError, match="cannot load the parser"):
        parse_all(f"spacy:{tmp_path}/absent", ["Bean"])


@pytest.mark.parametrize("gcn", [True, False])
def test_the_exported_mlsrel_finds_what_it_learnt(tiny_encoder, tmp_path, gcn):
    chance = random.Random(0)

    def example():
        before, target = "请问一下"[: chance.randrange(4)], chance.choice(list(OBJECTS))
        start = len(before)
        triple = Triple((start, start + 2), OBJECTS[target], (start + 3, start + 6))
        return TripleExample(f"{before}落户要{target}", Parse([Arc(start + 3, start, "object")]), [triple])

    examples = [example() for _ in range(120)]
    training = TripleTraining(tiny_encoder, examples, TUNING, gcn)
    training.fit(str)
    training.save(tmp_path)
    extractor = TripleExtractor.load(tmp_path)
    assert all(extractor.extract(text, parse) == triples for text, parse, triples in examples[:8])
    assert extractor.extract(" ", Parse()) == []


def test_the_exported_classifier_names_a_pairs_relation(tiny_encoder, tmp_path):
    relations = OBJECTS | {"学校": NO_RELATION}
    examples = [
        (Pair("落户", target, "落户带身份证到派出所，不到学校"), name) for target, name in relations.items()
    ]
    make_classifier(tiny_encoder, examples * 200, TUNING, tmp_path, str)
    classifier = RelationClassifier(tmp_path)
    chances = [classifier.chances(pair) for pair, _ in examples]
    assert [max(each, key=each.get) for each in chances] == list(relations.values())
