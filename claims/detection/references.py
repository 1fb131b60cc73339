"""Replace "he", "it" and "the company" with what the sentences before have named.

A wrong name would turn a true claim into a false one, so a doubtful word is left as it is.
"""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from claims.detection.types import Sentence
from claims.detection.wordlists import word_lists
from verifact.nlp.differences import find_quotations
from verifact.nlp.entities import Name, find_names

_SENTENCES_REMEMBERED = 3
_LONGEST_SUBJECT = 9
_BODY = re.compile(
    r"\b(?:Inc|Ltd|Corp\w*|Company|Group|Bank|Motors|Air\w+|Agency|University|Institute|Court|Party"
    r"|Ministry|Department|Organi[sz]ation|Council|Foundation|Union|Club|Times|News|AB)\b"
)
_NOT_A_NOUN_PHRASE = re.compile(
    r"[,:;]|\b(?:that|which|who|if|when|because|there|this|these|those|i|we|you|to|not|no|some|many"
    r"|most|few|he|she|it|they|his|her|its|their|more|less|other)\b",
    re.IGNORECASE,
)
_ADVERB = re.compile(r"(?: (?:also|still|never|now|first|later|often|\w+ly))+$")
_OPENING_PHRASE = re.compile(r"^(?:In|On|At|By|Since|After|During|Last|According)\b[^,]{0,60}, ")
_NARROWED = re.compile(r" (?:of|that|which|who|where|with|[A-Z])")
_DESCRIBES = re.compile(r"(?:,[^,]{1,80},)? (?:is|was|has|stands|lies|är|ligger|là) ")
_NATIONALITY = re.compile(r"\w{2,}(?:ish|ese|ian|ican|ench|utch)")
_FIRST_PERSON = re.compile(r"\bI(?:( am|['’]m)|( have|['’]ve)|(?= \w))\b")


@dataclass(frozen=True)
class _Mentions:
    """What one sentence offers to those after it."""

    people: list[str]
    bodies: list[str]
    places: list[str]
    subject: str
    """Its opening noun phrase, if that is plain."""
    predicate: str


class References:
    """Give it a text's sentences in order. `sounds_female` is asked only to break a tie."""

    def __init__(self, language: str, sounds_female: Callable[[str], bool | None]) -> None:
        self._language = language
        self._cues = word_lists(language)
        self._sounds_female = sounds_female
        self._recent: deque[_Mentions] = deque(maxlen=_SENTENCES_REMEMBERED)
        self._full_names: dict[str, str] = {}
        self._setting = ("", "")

    def resolve(self, sentence: Sentence, text: str) -> str:
        if self._setting != (sentence.heading, sentence.speaker):
            self._setting = (sentence.heading, sentence.speaker)
            self._recent.clear()
        names = find_names(text, self._language)
        resolved = self._with_speaker(self._with_referent(text, names), sentence.speaker)
        if resolved != text:
            names = find_names(resolved, self._language)
        self._recent.appendleft(self._mentions(resolved, names))
        return self._with_full_name(resolved, names)

    def _with_referent(self, text: str, names: list[Name]) -> str:
        cues = self._cues
        finders: list[tuple[re.Pattern[str], Callable[[], str]]] = [
            (cues.he, lambda: self._person(female=False)),
            (cues.she, lambda: self._person(female=True)),
            (cues.it, lambda: "" if cues.empty_subject.search(text) else self._thing(many=False)),
            (cues.they, lambda: self._thing(many=True)),
            (cues.organisation, lambda: self._only(lambda mentions: mentions.bodies)),
            (cues.place, lambda: self._only(lambda mentions: mentions.places)),
        ]
        found = [(match, find) for cue, find in finders if (match := cue.search(text))]
        if not found:
            return text
        match, find = min(found, key=lambda pair: pair[0].start())
        is_pronoun = match.re not in (cues.organisation, cues.place)
        if _is_quoted(text, match.start()) or not self._points_back(text, match, names, is_pronoun):
            return text
        referent = find()
        if not referent or referent in text:
            return text
        rest = text[match.end() :]
        if match[0].lower() in cues.possessives:
            referent += cues.possessive_ending
        elif is_pronoun and rest[:1] in ("'", "’") and rest[1:2] != "s":
            return text
        if match.start():
            referent = re.sub(r"^The ", "the ", referent)
        return text[: match.start()] + referent + rest

    def _points_back(
        self, text: str, match: re.Match[str], names: list[Name], is_pronoun: bool
    ) -> bool:
        """Whether the word means something from an earlier sentence, and not from this one."""
        if not is_pronoun:
            is_narrowed = self._language == "en" and _NARROWED.match(text, match.end())
            return not is_narrowed and not any(name.start < match.start() for name in names)
        before = _OPENING_PHRASE.sub("", text[: match.start()])
        after_a_quotation = before.rstrip(", ").endswith(('"', "”"))
        return after_a_quotation or (not before.strip() and not _has_person(text, names, match))

    def _person(self, *, female: bool) -> str:
        for mentions in self._recent:
            people = mentions.people
            if len(people) > 1:
                people = [name for name in people if self._sounds_female(name) in (female, None)]
            if people:
                # Of two men, "he" is usually the one that the sentence was about.
                is_clear = len(people) == 1 or people[0] in mentions.subject
                return people[0] if is_clear else ""
        return ""

    def _thing(self, *, many: bool) -> str:
        if not self._recent:
            return self._heading_as_name() if not many else ""
        last = self._recent[0]
        if _is_plural(last.subject, last.predicate) != many:
            return ""
        # "Marie Curie discovered radium. It glows." is not about her.
        is_person = last.subject in last.people and " " in last.subject
        return "" if is_person and not _DESCRIBES.match(last.predicate) else last.subject

    def _heading_as_name(self) -> str:
        heading = re.sub(r"^\d+[.)] ", "", self._setting[0])
        names = find_names(heading, self._language)
        is_name = len(names) == 1 and names[0].is_certain and heading.endswith(names[0].text)
        return heading if is_name and heading.startswith(("The ", names[0].text)) else ""

    def _only(self, kind: Callable[[_Mentions], list[str]]) -> str:
        for mentions in self._recent:
            if candidates := kind(mentions):
                is_clear = len(candidates) == 1 or mentions.subject.endswith(candidates[0])
                return candidates[0] if is_clear else ""
        return ""

    def _mentions(self, text: str, names: list[Name]) -> _Mentions:
        people, bodies, places = [], [], []
        for name in names:
            word_before = text[: name.start].rstrip().rpartition(" ")[2].lower()
            written = self._full_names.get(name.text) or name.text
            if word_before in ("in", "i", "ở", "tại"):
                places.append(written)
            elif _BODY.search(written) or written.isupper():
                bodies.append(f"The {written}" if word_before == "the" else written)
            elif word_before in ("the", "a", "an") or _NATIONALITY.fullmatch(written):
                continue
            elif " " in written:
                people.append(written)
            elif not self._cues.preposition.fullmatch(word_before):
                bodies.append(written)
        subject = self._subject(text)
        predicate = text.partition(subject[1:])[2] if subject[1:] else ""
        if subject in bodies and " " not in subject and not _BODY.search(subject):
            # One word that opens a sentence may be Obama, Tesla or Paris.
            people.insert(0, subject)
            places = [subject] if _DESCRIBES.match(predicate) else places
        people, bodies, places = (list(dict.fromkeys(kind)) for kind in (people, bodies, places))
        return _Mentions(people, bodies, places, subject, predicate)

    def _subject(self, text: str) -> str:
        clause = _OPENING_PHRASE.sub("", text)
        verb = self._cues.verb.search(clause, 1)
        subject = _ADVERB.sub("", clause[: verb.start()].strip()) if verb else ""
        if subject.endswith(","):
            subject = subject.partition(",")[0]
        if len(subject.split()) > _LONGEST_SUBJECT or _NOT_A_NOUN_PHRASE.search(subject):
            return ""
        return subject[:1].upper() + subject[1:]

    def _with_full_name(self, text: str, names: list[Name]) -> str:
        """Turns "Curie" into "Marie Curie", unless the text has named two Curies."""
        for person in self._recent[0].people if self._language != "vi" else ():
            if " " in person:
                surname = person.rpartition(" ")[2]
                is_alone = self._full_names.get(surname, person) == person
                self._full_names[surname] = person if is_alone else ""
        opening = names[0] if names and names[0].start == 0 else None
        full = self._full_names.get(opening.text) if opening else ""
        return full + text[opening.end :] if opening and full and full not in text else text

    def _with_speaker(self, text: str, speaker: str) -> str:
        match = _FIRST_PERSON.search(text) if speaker and self._language == "en" else None
        if not match or _is_quoted(text, match.start()) or text[: match.start()].strip():
            return text
        rest = text[match.end() :]
        verb = " is" if match[1] else " has" if match[2] else ""
        # Other verbs in the present would need their ending changed.
        if not verb and not self._cues.past.match(rest.removeprefix(" never"), 1):
            return text
        return f"{speaker}{verb}{rest}"


def _is_plural(subject: str, predicate: str) -> bool:
    if verb := re.match(r" (?:(are|were|have)|is|was|has)\b", predicate):
        return bool(verb[1])
    head = re.split(r" (?:of|in|at|on|from) ", subject)[0]
    return " and " in head or bool(re.search(r"[^sui']s$", head))


def _is_quoted(text: str, position: int) -> bool:
    return any(start <= position < end for start, end in find_quotations(text))


def _has_person(text: str, names: list[Name], match: re.Match[str]) -> bool:
    """As in "After Obama left, he wrote a book"."""
    opens_with_a_clause = text.startswith(("After", "Since", "According"))
    return opens_with_a_clause and any(name.start < match.start() for name in names)
