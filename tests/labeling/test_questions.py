import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from dq.labeling.pool import build_pool
from dq.labeling.questions import choose_questions
from dq.labeling.tables import shuffled
from dq.labeling.terms import plain
from dq.labeling.training import train


def taught(truth, rounds):
    by_text = {text.lower(): label for text, label in truth.items()}
    pool, labels, answers = build_pool(shuffled(pa.array(list(by_text)))), sorted(set(truth.values())), {}
    for _ in range(rounds):
        questions = choose_questions(pool, train(pool, answers, labels, True), list(answers), 5)
        answers |= {text: [by_text[text]] for text in questions}
    return answers, train(pool, answers, labels, True)


def test_twenty_five_answers_teach_twelve_kinds_of_thing(truth):
    _, fit = taught(truth, rounds=5)
    assert fit.model.predict(pa.array(list(truth)))["labels"].to_pylist() == [[label] for label in truth.values()]


def test_a_rare_kind_of_text_is_asked_about_early(truth):
    common = {f"{text} of car {number}": label for text, label in truth.items() for number in range(3)}
    answers, _ = taught(common | {f"forged passport no. {number}": "papers" for number in range(4)}, rounds=4)
    assert ["papers"] in answers.values()


def test_the_estimate_is_low_when_the_labels_cannot_be_learned(truth):
    arbitrary = {text: "xyz"[sum(text.encode()) * len(text) // 7 % 3] for text in truth}
    assert taught(arbitrary, rounds=16)[1].accuracy < 0.65 < 0.9 < taught(truth, rounds=16)[1].accuracy


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.text(min_size=1, max_size=6), max_size=14), st.booleans())
def test_any_texts_are_each_asked_about_exactly_once(written, exclusive):
    texts = shuffled(plain(pa.array([*written, "?"])))
    pool, asked = build_pool(texts), []
    labels = ["a", "b"] if exclusive else ["a"]
    while questions := choose_questions(pool, train(pool, dict.fromkeys(asked, "a"), labels, exclusive), asked, 4):
        asked += questions
    assert sorted(asked) == sorted(texts.to_pylist())
