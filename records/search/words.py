"""Text as it is searched: without case, accents or punctuation, and with each spelling of a street's words."""

import re
import unicodedata
from collections.abc import Iterable

SHORT = {
    "street": "st", "avenue": "ave", "road": "rd", "drive": "dr", "lane": "ln", "court": "ct", "place": "pl",
    "boulevard": "blvd", "parkway": "pkwy", "circle": "cir", "terrace": "ter", "trail": "trl", "highway": "hwy",
    "north": "n", "south": "s", "east": "e", "west": "w",
}  # fmt: skip
OTHER_SPELLING = SHORT | {short: whole for whole, short in SHORT.items()}
LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "'": "", "\u2019": ""})
WORD = re.compile(r"[^\W_]+")
GRID = re.compile(r"\b([nsew]\d+) ?([nsew]\d+)\b")  # As in W123 N456 Main Street.
MOST_TERMS = 8


def words_in(text: str) -> list[str]:
    text = text.casefold().translate(LETTERS)
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text)
        text = "".join(character for character in decomposed if not unicodedata.combining(character))
    return WORD.findall(text)


def name_key(name: str) -> str:
    """The same for “Muñoz, Renée” and “RENEE MUNOZ”."""
    return " ".join(sorted(words_in(name)))


def address_key(address: str) -> str:
    """The same for “14 North Mill Street” and “14 N. MILL ST”."""
    spelled = " ".join(SHORT.get(word, word) for word in words_in(address))
    return GRID.sub(r"\1\2", spelled)


def indexed(texts: Iterable[str], numbers: Iterable[str] = ()) -> str:
    """A number is there whole, in its parts, and without its leading letters or zeros."""
    found = words_in(" ".join(texts))
    found += [OTHER_SPELLING[word] for word in found if word in OTHER_SPELLING]
    for first, second in GRID.findall(" ".join(found)):
        found += [first, second, first + second]
    for number in numbers:
        parts = words_in(number)
        whole = "".join(parts)
        found += [*parts, whole, re.sub(r"^[a-z]*", "", whole), whole.lstrip("0")]
    return " ".join(filter(None, dict.fromkeys(found)))


def terms_in(query: str) -> list[tuple[str, bool]]:
    """Each with whether it may be only a word's beginning. A house number with a street after it must be whole."""
    chunks = [words_in(chunk) for chunk in query[:200].split()]
    joined = ["".join(chunk) for chunk in chunks]
    terms = []
    if len(joined) > 1 and all(map(str.isdigit, joined)):
        terms.append("".join(joined))  # A parcel number that was typed with spaces.
    else:
        for chunk, whole in zip(chunks, joined, strict=True):
            if any(map(str.isdigit, whole)):
                terms.append(whole)  # A number is one term, whatever dashes it has.
            else:
                terms += chunk
    return [(term, not term.isdigit() or place == len(terms)) for place, term in enumerate(terms[:MOST_TERMS], 1)]


def has_terms(text: str, query: str) -> bool:
    """Whether the index would find this text by this query."""
    return has_every(indexed([text]), terms_in(query))


def has_every(words: str, terms: list[tuple[str, bool]]) -> bool:
    """Whether these indexed words have each of the terms."""
    known = words.split()
    for term, may_go_on in terms:
        begins_a_word = may_go_on and any(word.startswith(term) for word in known)
        if not (begins_a_word or term in known):
            return False
    return True
