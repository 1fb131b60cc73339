"""What a free-text rating means.

A rating takes a side only when the table and the qualifiers below account for every word of it, or
of its opening label. A word somewhere in a sentence proves nothing: "It is true that the photo
is old" usually explains a rating of false.
"""

import re
import unicodedata
from collections.abc import Mapping
from enum import Enum, auto

from evidence.factchecks.types import Meaning

MAX_WORDS = 14
# Short rating words of one language are everyday words of another.
SHORTEST_IN_PROSE = 6

_CATEGORY_NUMBER = re.compile(r"^\d+\s*(?=[\[(])")
_LABEL_END = re.compile(r"[.:;!|/()\[\]。：！।–—]|\s-\s")
_LATIN_ACCENTS = re.compile(r"(?<=[a-zα-ω])[\u0300-\u036f]+")
_PLAIN_LETTERS = str.maketrans("ıłđيكё", "ildیکе", "\u200d\u064b\u064e\u064f\u0650\u0651")


def fold(text: str) -> str:
    """The form in which phrases are compared."""
    text = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_LETTERS))
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in _LATIN_ACCENTS.sub("", text))
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


class _Qualifier(Enum):
    NOT = auto()
    MOSTLY = auto()
    PARTLY = auto()
    WHOLLY = auto()
    BUT = auto()
    FILLER = auto()


_QUALIFYING_WORDS = {
    _Qualifier.NOT: """not, isn't, no es, não, pas, n'est pas, non, nicht, niet, inte, ikke, nie,
        nem, nu, nije, nuk, jo, не, değil, değildir, deyil, tidak, bukan, không, غير, ليس, नहीं,
        לא""",
    _Qualifier.MOSTLY: """mostly, largely, mainly, broadly, generally, basically, essentially,
        probably, rather, mayormente, mayoritariamente, en su mayoría, majoritariamente, plutôt,
        globalement, largement, größtenteils, überwiegend, weitgehend, eher, prevalentemente,
        grotendeels, eerder, mestadels, i stort sett, raczej, uglavnom, većinom, kryesisht,
        çoğunlukla, büyük ölçüde, əsasən, в основном, скорее, большей частью, переважно, მეტწილად,
        sebagian besar, phần lớn, ज्यादातर, تقریبا, ברובו""",
    _Qualifier.PARTLY: """partly, partially, partial, half, somewhat, in part, semi, parcialmente,
        en parte, em parte, partiellement, en partie, à moitié, teilweise, teils, halb,
        parzialmente, deels, gedeeltelijk, delvis, osittain, częściowo, částečně, részben, parțial,
        delimično, djelomično, делумно, pjesërisht, μερικώς, частично, частково, kısmen, qismən,
        yarı, ნახევრად, sebagian, separa, một phần, جزئيا, आंशिक, आंशिक रूप से, आधा, আংশিক, חצי""",
    _Qualifier.WHOLLY: """entirely, completely, totally, quite, exactly, fully, really, very, all,
        total, patently, absolutely, wholly, altogether, necessarily, always, totalmente,
        completamente, del todo, totalement, complètement, tout à fait, völlig, ganz, komplett,
        helemaal, helt, całkowicie, potpuno, полностью, совсем, tamamen, sepenuhnya, hoàn toàn""",
    _Qualifier.BUT: """but, however, although, though, except, only, if, pero, mas, mais, aber, ma,
        maar, men, ale, но, ama, tapi, nhưng""",
    _Qualifier.FILLER: """rating, rated, verdict, ruling, result, conclusion, fact check, our, we,
        rate, this, that, that's, it, it's, the, a, an, is, are, was, and, claim, claims,
        statement, content, information, news, story, post, quote, photo, image, picture, video,
        audio, media, es, esto, y, é, e, c'est, et, das, ist, und, die Behauptung, Bewertung, dit,
        faktisk, foto, imagen, noticia, to, это, informasi, berita, tin, và, text, caption,
        advertisement, headline, tweet, message, quotes, user's, viral, и, і, i, en, och, og, ve,
        dan, вердикт, үкім, है, दावा, यह""",
}
_QUALIFIERS = {
    fold(phrase): qualifier
    for qualifier, phrases in _QUALIFYING_WORDS.items()
    for phrase in phrases.split(",")
}
_TRUE_SIDE = {Meaning.TRUE, Meaning.MOSTLY_TRUE}
_FALSE_SIDE = {Meaning.FALSE, Meaning.MOSTLY_FALSE}
_SOFTENED = {Meaning.TRUE: Meaning.MOSTLY_TRUE, Meaning.FALSE: Meaning.MOSTLY_FALSE}

_Term = Meaning | _Qualifier


class RatingTable:
    def __init__(self, phrases: Mapping[str, Meaning]) -> None:
        """`phrases` are already folded."""
        self._terms: dict[str, _Term] = {**_QUALIFIERS, **phrases}

    def meaning_of(self, rating: str) -> Meaning:
        rating = _CATEGORY_NUMBER.sub("", rating.strip())
        if rating.endswith(("?", "؟", "？")) and not _LABEL_END.search(rating):
            return Meaning.UNKNOWN
        if whole := self._read(rating):
            return _combine(whole)
        parts = [part for part in _LABEL_END.split(rating, maxsplit=4) if fold(part)]
        while parts and self._read(parts[0]) == []:
            del parts[0]
        if not parts:
            return Meaning.UNKNOWN
        if label := self._read(parts[0]):
            meaning = _combine(label)
            taken_back = meaning in _TRUE_SIDE and self._takes_it_back(" ".join(parts[1:]))
            return Meaning.UNKNOWN if taken_back else meaning
        # "Fake, she never said it" is a rating of false. "True, if you count loans" is not of true.
        meaning = _combine(self._read(parts[0].partition(",")[0]) or [])
        return self._from_prose(rating) if meaning in {*_TRUE_SIDE, Meaning.UNKNOWN} else meaning

    def _read(self, text: str) -> list[_Term] | None:
        """The terms that make up `text`, or None if any word is unknown."""
        words = fold(text).split()
        if isinstance(exact := self._terms.get(" ".join(words)), Meaning):
            return [exact]
        terms = self._scan(words) if len(words) <= MAX_WORDS else [None]
        if None in terms:
            return None
        return [term for term in terms if term and term is not _Qualifier.FILLER]

    def _scan(self, words: list[str], *, shortest: int = 1) -> list[_Term | None]:
        """The longest known phrase at each step, and None for each other word."""
        terms: list[_Term | None] = []
        start = 0
        while start < len(words):
            ends = range(min(len(words), start + MAX_WORDS), start, -1)
            end = next((e for e in ends if " ".join(words[start:e]) in self._terms), start + 1)
            term = self._terms.get(phrase := " ".join(words[start:end]))
            terms.append(None if isinstance(term, Meaning) and len(phrase) < shortest else term)
            start = end
        return terms

    def _takes_it_back(self, explanation: str) -> bool:
        terms = self._scan(fold(explanation).split()[:MAX_WORDS])
        opening = next((term for term in terms if term is not _Qualifier.FILLER), None)
        return opening in {_Qualifier.BUT, _Qualifier.NOT, Meaning.PARTLY_TRUE, *_FALSE_SIDE}

    def _from_prose(self, rating: str) -> Meaning:
        """A sentence may show that a claim misleads or is unproven. It never takes a side."""
        terms = self._scan(fold(rating).split(), shortest=SHORTEST_IN_PROSE)
        for at, term in enumerate(terms):
            denied = _Qualifier.NOT in terms[max(at - 2, 0) : at + 2]
            if term in {Meaning.PARTLY_TRUE, Meaning.UNPROVEN} and not denied:
                return Meaning(term)
        return Meaning.UNKNOWN


def _combine(terms: list[_Term]) -> Meaning:
    meanings = {term for term in terms if isinstance(term, Meaning)}
    if not meanings or Meaning.UNKNOWN in meanings:
        return Meaning.UNKNOWN
    if _Qualifier.NOT in terms:
        return _negated(terms)
    hedged = _Qualifier.PARTLY in terms or _Qualifier.BUT in terms
    if meanings & _TRUE_SIDE and not meanings <= _TRUE_SIDE:
        # "False, it is real" cannot be told from "true and false".
        return Meaning.UNKNOWN if meanings & _FALSE_SIDE else Meaning.PARTLY_TRUE
    if hedged and meanings != {Meaning.UNPROVEN}:
        return Meaning.PARTLY_TRUE
    # Of several that agree in direction, the first gives the rating: "False and misleading".
    first = next(term for term in terms if isinstance(term, Meaning))
    return _SOFTENED.get(first, first) if _Qualifier.MOSTLY in terms else first


def _negated(terms: list[_Term]) -> Meaning:
    """Only a denial of truth is a rating: "not false" does not say true."""
    rest = [term for term in terms if term not in {_Qualifier.WHOLLY, _Qualifier.MOSTLY}]
    if len(rest) != 2 or Meaning.TRUE not in rest:
        return Meaning.UNKNOWN
    if _Qualifier.WHOLLY in terms[terms.index(_Qualifier.NOT) : terms.index(Meaning.TRUE)]:
        return Meaning.PARTLY_TRUE
    return Meaning.MOSTLY_FALSE if _Qualifier.MOSTLY in terms else Meaning.FALSE
