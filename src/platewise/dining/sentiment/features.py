"""From a review to the evidence that the linear model weighs. Training and scoring share it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from platewise.dining.phrases import Phrases

DATA = Path(__file__).parent / "data"

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[a-z]{2}[.!?])(?=[A-Z])|\n")
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[,;:.!?()$]|[\u2600-\u27bf\U0001f300-\U0001faff]")
_NOT = re.compile(
    r"n't\b|(?<=\bcan)not\b|(?:(?<=did)|(?<=\bdo)|(?<=does)|(?<=was)|(?<=\bis)|(?<=ould)|(?<=\bwo))nt\b"
)
_STUMPS = {"ca": "can", "wo": "will"}

_PAUSES = frozenset(",;:.!?()")
_NEGATIONS = frozenset(
    [
        "not",
        "no",
        "never",
        "nothing",
        "without",
        "hardly",
        "barely",
        "neither",
        "nor",
        "none",
        "nobody",
        "nowhere",
    ]
)
_DENIALS = frozenset(["not", "never", "nor", "neither", "without"])
_DEGREES = frozenset(["too", "very", "overly", "at", "all", "that", "so", "being", "been", "felt", "feel"])
_ENDS_NEGATION = frozenset(["and", "because", "just", "since", "when", "which"])
_NEGATION_REACH = 6
#: What follows these words outweighs what came before.
TURNS = frozenset(["but", "however", "yet", "unfortunately", "sadly", "nevertheless"])
#: What follows these words, up to the next pause, is an aside.
CONCESSIONS = frozenset(["although", "though", "despite", "while", "except", "unlike", "whereas"])
_WISHES = frozenset(["should", "wish", "expected", "expecting", "hoping", "hoped", "supposed", "if", "needs"])
_ASIDE = 0.45


def sentences(text: str) -> list[str]:
    return [sentence for part in _SENTENCE_END.split(text) if (sentence := part.strip())]


def tokens(sentence: str) -> list[str]:
    plain = _NOT.sub(" not", unicodedata.normalize("NFKC", sentence).lower().replace("’", "'"))
    return [_STUMPS.get(token, token) for token in _TOKEN.findall(plain)]


def features(words: list[str]) -> dict[str, float]:
    """Each word and pair of words in its mood, and sums of the two lexicons' values for each mood."""
    found: defaultdict[str, float] = defaultdict(float)
    ours, vader = _lexicons()
    previous = "^"
    for term, mood, weight in _in_context(_resolve_denied_faults(ours.join(words), ours.values)):
        found[mood + term] += weight
        found[f"{previous}+{term}"] += weight
        previous = term
        source, value = ("ours", ours.values[term]) if term in ours.values else ("vader", vader.get(term, 0))
        if value:
            found[f"#{source} {mood}{'praise' if value > 0 else 'blame'}"] += weight * abs(value)
    return found


def holds_opinion(evidence: dict[str, float]) -> bool:
    """Whether a lexicon knows any of the words as praise or blame."""
    return any(name.startswith("#") for name in evidence)


def _resolve_denied_faults(terms: Iterable[str], values: Mapping[str, float]) -> list[str]:
    """Turn "not too greasy" into "not bad", since a lone "not" is otherwise a strong sign of blame."""
    resolved: list[str] = []
    for term in terms:
        before = [word for word in resolved[-3:] if word not in _DEGREES]
        if values.get(term, 0) < 0 and term not in _DEGREES and before and before[-1] in _DENIALS:
            while resolved.pop() not in _DENIALS:
                pass
            term = "not bad"
        resolved.append(term)
    return resolved


def _in_context(terms: list[str]) -> Iterator[tuple[str, str, float]]:
    """Each term with its mood ("", "not:" or "if:") and how much it counts."""
    last_turn = max((index for index, term in enumerate(terms[:-2]) if term in TURNS), default=0)
    negated, wished, aside = 0, False, False
    for index, term in enumerate(terms):
        if term in _PAUSES or term in TURNS:
            negated, wished, aside = 0, False, False
        elif term in _ENDS_NEGATION:
            negated = 0
        yield (
            term,
            "not:" if negated else "if:" if wished else "",
            _ASIDE if aside or index < last_turn else 1.0,
        )
        negated = _NEGATION_REACH if term in _NEGATIONS else max(negated - 1, 0)
        wished |= term in _WISHES
        aside |= term in CONCESSIONS


@cache
def _lexicons() -> tuple[Phrases[float], dict[str, float]]:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    return Phrases.read(DATA / "lexicon.txt", float, tokens), SentimentIntensityAnalyzer().lexicon
