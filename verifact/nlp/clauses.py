"""Compound claims, split into parts that can each be judged alone."""

import regex

from verifact.nlp.differences import find_quotations
from verifact.nlp.entities import find_names
from verifact.nlp.keywords import keywords, stop_words, words
from verifact.nlp.negation import is_negated
from verifact.nlp.phrases import Phrases, word_set
from verifact.nlp.sentences import split_sentences

MAX_PARTS = 4
_LONGEST_SPLIT = 1000
_LONGEST_SUBJECT = 8

_JOINTS = Phrases(
    en="and | but | whereas | yet", sv="och | men | medan", vi="và | nhưng | đồng_thời | (?<=,_)còn"
)
# Finite verbs that are seldom anything else. Without a parser, only these mark a clause.
_VERBS = Phrases(
    en=r"""(?-i: (?:is|are|was|were|has|have|had|does|do|did|could|would|should)(?:n['’]t)?
        | will | can | cannot | won['’]t | won | lost | became | wrote | made | took | gave | led
        | went | grew | rose | fell | built | sold | bought | paid | spent | began | held | ran
        | sent | met | died | left | got | found | kept | drew | flew | sang | taught | fought
        | causes | cures | prevents | contains | kills | reduces | increases | employs | owns
        | lives | lies | remains | becomes | makes | produces | includes | provides | improves
        | (?<!(?:the|an?|of|in|by|with|and_the|most|well)_)\p{Ll}{2,}[^e\W]ed(?!-))""",
    sv=r"""(?-i: är | var | har | hade | blev | blir | ska | kan | fick | får | vann | ligger
        | finns | gick | kom | tog | gav | skrev | dog | föddes | steg | sjönk | orsakar
        | innehåller | ökar | minskar | bor | äger | (?<!(?:de|den|det|av|för)_)\p{Ll}{2,}ades?)""",
    vi=r"(?-i: đã | đang | sẽ | là | có(?!_thể) | được | bị | nằm)",
)
# The second half may hang on these, as in "He said that X and Y" or "If X and Y".
_EMBEDDING = Phrases(
    en=r"""that | which | who | whom | whose | where | when | while | if | unless | because
        | whether | after | before | until | although
        | said | says? | claim(?:s|ed)? | believes? | thinks?
        | den(?:y|ies|ied) | told | shows? | showed | according | either | neither | both | between
        | how | why | what""",
    sv="""att | som | om | när | eftersom | säger | sa | sade | hävdar | enligt | både | mellan
        | varken""",
    vi="""rằng | nếu | dù | tuy | do | khi | vì | mà | nói | cho_biết | theo | giữa | cả | để
        | khẳng_định""",
)
_PRONOUNS = Phrases(en="he | she | it | they", sv="han | hon | den | de", vi="ông | bà | họ | nó")
_POINTS_BACK = Phrases(
    en="""he | she | it | they | him | them | this | these | those | that | such | so | then | there
        | his | her | its | their | others? | same | former | latter | too""",
    sv="han | hon | det | den | de | dem | detta | dessa | där | då | hans | hennes | deras | dess",
    vi="họ | nó | này | đó | ấy | đây",
)
_POSSESSIVES = frozenset({"his", "her", "its", "their"})
_QUANTIFIERS = word_set(
    """some many most few only no none nobody half a an one några många ingen en ett nhiều một"""
)
_AUXILIARIES = frozenset({"is", "are", "was", "were", "has", "have", "had", "been"})
_ADVERB = regex.compile(r"(?:also|later|then|now|still|även|också|cũng)\s+")


def split_claim(text: str, language: str = "en") -> list[str]:
    """The stand-alone parts of a claim, or the claim alone if it cannot safely be split."""
    claim = text.strip()
    if len(claim) > _LONGEST_SPLIT or "?" in claim or find_quotations(claim):
        return [text]
    sentences = [claim[start:end] for start, end in split_sentences(claim, language)]
    clauses = [c.strip(" .") for sentence in sentences for c in sentence.split("; ")]
    parts: list[str] = []
    for clause in filter(None, clauses):
        whole = _standing_alone(clause, parts[-1], language) if parts else clause
        if whole is None or not _subject(whole, language):
            return [text]
        parts += _split_at_joints(whole, language)
    if not 1 < len(parts) <= MAX_PARTS:
        return [text]
    return [part[0].upper() + part[1:] + ("" if part[-1] in ".!" else ".") for part in parts]


def _split_at_joints(clause: str, language: str) -> list[str]:
    for joint in _JOINTS.finditer(clause, language):
        left, right = clause[: joint.start()].rstrip(" ,"), clause[joint.end() :].strip()
        has_comma = clause[: joint.start()].rstrip().endswith(",")
        if not _subject(left, language) or not _can_end(left, language):
            continue
        second = _with_subject(right, left, language)
        # Without a comma, "and" before a noun more often joins two nouns than two clauses.
        if second is None and (has_comma or _opens_a_clause(right, left, language)):
            second = _standing_alone(right, left, language)
        if second and not _is_list(left, right, language):
            return [left, *_split_at_joints(second, language)]
    return [clause]


def _subject(clause: str, language: str) -> str:
    """What comes before the first verb, if that is short and plain."""
    verb = _VERBS.search(clause, language)
    subject = clause[: verb.start()].strip() if verb else ""
    subject = regex.sub(
        r"\s(?:also|later|never|once|now|still|first|cũng|không|chưa)$", "", subject
    )
    return subject if len(subject.split()) <= _LONGEST_SUBJECT and subject[-1:] != "," else ""


def _can_end(left: str, language: str) -> bool:
    """The left half is a whole clause, with nothing that could govern the right half."""
    verbs = list(_VERBS.finditer(left, language))
    return (
        bool(keywords(left[verbs[0].end() :], language))
        and verbs[-1].end() < len(left)
        and words(left)[-1] not in stop_words(language)
        and not regex.search(r"(?:ed|born)$", left)
        and not _EMBEDDING.search(left, language)
        and left.count("(") == left.count(")")
    )


def _is_list(left: str, right: str, language: str) -> bool:
    """The joint ends "A, B and C", whose items the split would tear apart."""
    verb = _VERBS.search(left, language)
    has_items = verb is not None and ", " in left[verb.end() :]
    return (
        has_items
        and not _VERBS.pattern(language).match(right)
        and not _PRONOUNS.pattern(language).match(right)
    )


def _opens_a_clause(right: str, left: str, language: str) -> bool:
    if _PRONOUNS.pattern(language).match(right):
        return True
    # "A won X and B won Y": the same verb again shows two clauses side by side.
    verbs = _VERBS.search(left, language), _VERBS.search(right, language)
    return language != "vi" and bool(verbs[0] and verbs[1] and verbs[0][0] == verbs[1][0])


def _with_subject(right: str, left: str, language: str) -> str | None:
    """ "... and won a prize", with the subject of the left half put in front."""
    adverb = _ADVERB.match(right)
    predicate = right[adverb.end() :] if adverb else right
    verb = _VERBS.pattern(language).match(predicate)
    subject = _subject(left, language)
    if not verb or not keywords(predicate[verb.end() :], language):
        return None
    if _QUANTIFIERS.intersection(words(subject)) or is_negated(subject, language):
        return None
    if any(p[0].lower() not in _POSSESSIVES for p in _POINTS_BACK.finditer(predicate, language)):
        return None
    if (
        verb[0].endswith("ade")
        and verb[0] != "hade"
        and regex.search(r"\b(?:har|hade|är|var)\b", left)
    ):
        return None  # After these, such a word is more likely an adjective.
    if language == "en" and verb[0] not in _AUXILIARIES:
        left_verb = words(left[len(subject) :])[0]
        is_passive = words(predicate)[1] in {"by", "as"}
        if left_verb in {"has", "have", "had", "will", "can"} or is_negated(left, language):
            return None
        if left_verb in _AUXILIARIES and verb[0].endswith("ed"):
            # "Was built here and painted there" shares "was". "Was born here and died" does not.
            if is_passive:
                return f"{subject} {left_verb} {predicate}"
            if "born" not in words(left) and regex.match(
                r"\s*\w+ \w+(?:ed|t|n)\b", left[len(subject) :]
            ):
                return None
    return f"{subject} {predicate}"


def _standing_alone(clause: str, before: str, language: str) -> str | None:
    """The clause with an opening pronoun resolved, or None if it leans on the one before."""
    subject = _subject(clause, language)
    verb = _VERBS.search(clause, language)
    if not subject or not verb or not keywords(clause[verb.end() :], language):
        return None
    if _PRONOUNS.pattern(language).fullmatch(subject):
        earlier = _subject(before, language)
        names = find_names(before, language)
        is_a_name = bool(names) and earlier.endswith(names[0].text)
        is_person = subject.lower() not in {"it", "they", "den", "de", "họ", "nó"}
        # Another full name could be the one that is meant.
        has_rival = any(" " in name.text or not is_person for name in names[1:])
        if not is_a_name or has_rival or is_negated(earlier, language):
            return None
        return _with_subject(clause[len(subject) :].strip(), before, language)
    if _POINTS_BACK.search(clause, language) or ", and " in subject:
        return None
    is_definite = subject.lower().startswith("the ")  # "The film" is named elsewhere.
    return clause if find_names(subject, language) or not is_definite else None
