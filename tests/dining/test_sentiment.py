import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.dining.sentiment.reviews import review_sentiments
from platewise.dining.sentiment.transformer import Transformer
from platewise.errors import PlatewiseError


def judged(text):
    return review_sentiments([text])[0]


@pytest.mark.parametrize(
    ("text", "positive"),
    [
        ("The dumplings were juicy and the broth superb.", True),
        ("The dumplings were not good.", False),
        ("The dumplings weren’t good.", False),
        ("the soup wasnt fresh", False),
        ("Not greasy at all, and not expensive.", True),
        ("You can't go wrong with the noodles.", True),
        ("The tart is to die for.", True),
        ("Nice room, but the stew was bland.", False),
        ("Although the queue is slow, the bread is wonderful.", True),
        ("We waited an hour for lukewarm soup.", False),
        ("OVERPRICED AND RUDE", False),
    ],
)
def test_negation_contrast_and_idioms_give_the_right_sign(text, positive):
    assert (judged(text).score > 0) == positive


@pytest.mark.parametrize(
    ("text", "signs"),
    [
        ("Delicious curry, but the waiter was rude.", {"food": True, "service": False}),
        ("The food and the service were terrible.", {"food": False, "service": False}),
        ("Lovely decor and terrible prices.", {"ambience": True, "price": False}),
        ("The staff are charming. It is far too noisy.", {"service": True, "ambience": False}),
    ],
)
def test_each_aspect_is_judged_by_its_own_words_and_the_rest_are_unknown(text, signs):
    assert {name: score > 0 for name, score in judged(text).aspects.items() if score is not None} == signs


@pytest.mark.parametrize(
    "text",
    ["", " ... ", "とても美味しかったです", "Jedzenie było bardzo smaczne oraz obsługa naprawdę szybka"],
)
def test_what_is_not_english_has_no_score(text):
    assert judged(text).score is None


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.text()
    | st.lists(st.sampled_from(["not", "good", "but", ",", ".", "food", "rude", "and", "$"])).map(" ".join)
)
def test_scores_stay_between_minus_one_and_one(text):
    found = judged(text)

    assert all(score is None or -1 <= score <= 1 for score in (found.score, *found.aspects.values()))


def test_a_second_opinion_is_matched_to_its_own_sentence():
    def judge(sentences):
        return [50 if "Tuesday" in sentence else -50 for sentence in sentences]

    found = review_sentiments(["...", "We came on Tuesday.", "We came on Friday."], judge)

    assert [each.score for each in found] == [None, 1, -1]


def test_a_folder_without_the_large_model_is_a_clear_error(tmp_path):
    with pytest.raises(PlatewiseError, match=r"Cannot load|needs an extra"):
        Transformer(tmp_path)


@pytest.mark.skipif(not os.environ.get("PLATEWISE_TEST_DOWNLOADS"), reason="downloads 1 GB")
def test_the_large_model_tells_praise_from_blame():
    praise, blame = Transformer().log_odds(["A wonderful evening.", "We waited an hour for cold soup."])

    assert blame < 0 < praise
