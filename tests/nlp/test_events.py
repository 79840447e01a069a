import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.events.cec import EventFileError, hold_out_a_fifth, read_cec
from nlp.events.event import Event
from nlp.events.extractor import Extractor
from nlp.events.inputs import LONGEST_SENTENCE, sentence_inputs, sentences_of
from nlp.events.making import make_extractor
from nlp.events.scoring import score_events
from nlp.events.written import with_run_ons, written_sentences
from nlp.tagging.spans import Span

EVENT = {
    "sentence": 1,
    "type": "stateChange",
    "trigger": {"span": [2, 4]},
    "arguments": [{"role": "Participant", "span": [0, 2]}],
}
DOCUMENT = {"id": "a", "title": "火灾", "sentences": ["仓库起火。", "两人受伤。"], "events": [EVENT]}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["span", "role"]), inner),
    max_leaves=6,
)


def lines(*documents):
    return "\n".join(map(json.dumps, documents)).encode()


def words(text, events):
    return [[(kind, text[start:end]) for start, end, kind in (e.trigger, *e.arguments)] for e in events]


@pytest.fixture(scope="module")
def taught():
    return [each for each in written_sentences() if 0 < len(each.text) < 22][::20]


@pytest.fixture(scope="module")
def extractor(taught, tiny_encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("events")
    make_extractor(taught, tiny_encoder, folder, epochs=5)
    return Extractor(folder)


def test_a_document_is_read_with_its_events_by_sentence():
    [document] = read_cec(lines(DOCUMENT))
    assert [sentence.events for sentence in document.sentences] == [
        [],
        [Event(Span(2, 4, "stateChange"), (Span(0, 2, "Participant"),))],
    ]


@pytest.mark.parametrize("change", [{"sentence": -1}, {"trigger": {"span": [2, 40]}}, {"arguments": [3]}])
def test_a_bad_event_is_refused_with_its_line(change):
    with pytest.raises(EventFileError, match="line 2"):
        read_cec(lines(DOCUMENT, DOCUMENT | {"events": [EVENT | change]}))


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.sampled_from([*DOCUMENT, *EVENT]), JSON)
def test_any_value_in_any_field_is_read_within_bounds_or_refused(name, value):
    changed = {name: value} if name in DOCUMENT else {"events": [EVENT | {name: value}]}
    try:
        [document] = read_cec(lines(DOCUMENT | changed))
    except EventFileError as error:
        assert str(error).startswith("line 1")
    else:
        for text, events in document.sentences:
            assert all(part for event in words(text, events) for _, part in event)


def test_the_held_out_fifth_does_not_depend_on_the_order():
    documents = read_cec(lines(*(DOCUMENT | {"id": str(number)} for number in range(20))))
    trained, held_out = hold_out_a_fifth(documents)
    assert (len(trained), len(held_out)) == (16, 4)
    assert hold_out_a_fifth(documents[::-1]) == (trained, held_out)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("路灯不亮。？\n a1😀\0", max_size=30), st.sampled_from([1, 40]))
def test_every_character_of_a_sentence_has_its_inputs(text, times):
    for start, sentence in sentences_of(text * times):
        assert (text * times).startswith(sentence, start) and len(sentence) <= LONGEST_SENTENCE
        assert sentence_inputs(sentence, None)["words"].shape == (1, len(sentence))


def test_written_sentences_lose_their_markup_and_keep_their_events_when_run_on():
    sentences = written_sentences()
    assert not any(set(each.text) & set("{}[]|") for each in sentences)
    known = {str(event) for each in sentences for event in words(*each)}
    assert {str(event) for each in with_run_ons(sentences) for event in words(*each)} == known


def test_the_exported_model_has_learnt_triggers_types_and_roles(extractor, taught):
    assert min(scores["f1"] for scores in score_events(extractor, taught).values()) > 80


def test_spans_are_places_in_the_whole_text(extractor, taught):
    sentence = taught[1].text
    text = f"\n{sentence}\n {sentence}"
    alone = words(sentence, extractor.read(sentence).events)
    assert alone and words(text, extractor.read(text).events) == alone * 2
    assert extractor.read(" 。").events == []
