"""Queue checks of AI answers. `claims.answers.results` reads their scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db import transaction

from accounts.models import Actor
from claims.answers.models import AnswerSet, SetMember
from claims.methods import build_method
from claims.models import Check
from claims.options import CheckOptions
from claims.sent import Sent
from claims.services.submissions import submit
from evidence.runtime import get_models
from sources.types import Document
from verifact.errors import InvalidInputError, TooLargeError
from verifact.nlp.text import one_line

MAX_ANSWERS = 100
MAX_COMPARED = 20
MAX_NAME_CHARACTERS = 100
# A score should rest on most of an answer, and not on its three boldest claims.
DEFAULT_OPTIONS = CheckOptions(max_claims=10)


@dataclass(frozen=True)
class Answer:
    text: str
    name: str = ""
    documents: Sequence[Document] | None = None
    """Evidence to judge it on, and nothing else. None means the library and the web."""
    claim_date: date | None = None


@dataclass(frozen=True)
class Unreadable:
    """An answer that the caller could not read. It keeps its place in a set, with its error."""

    error: InvalidInputError
    name: str = ""


def submit_answer(
    *, actor: Actor, answer: Answer | Unreadable, options: CheckOptions | None = None
) -> Check:
    return submit(actor=actor, sent=_as_sent(answer), options=options or DEFAULT_OPTIONS)


def submit_answers(
    *,
    actor: Actor,
    answers: Sequence[Answer | Unreadable],
    options: CheckOptions | None = None,
    compare: bool = False,
) -> AnswerSet:
    """An answer that is refused gets its error in the result, and the others still run."""
    options = options or DEFAULT_OPTIONS
    names = validate_answers(answers, compare=compare)
    # An unknown method is a fault of the whole request, and not of each answer.
    build_method(options.method, get_models())
    priority = Check.Priority.INTERACTIVE if compare else Check.Priority.BATCH
    with transaction.atomic():
        answer_set = AnswerSet.objects.create(
            channel=actor.channel, is_comparison=compare, **actor.ownership
        )
        for position, (name, answer) in enumerate(zip(names, answers, strict=True)):
            member = SetMember(answer_set=answer_set, position=position, name=name)
            try:
                member.run = submit(
                    actor=actor,
                    sent=_as_sent(answer),
                    options=options,
                    priority=priority,
                    batch=answer_set.public_id,
                )
            except InvalidInputError as error:
                member.error_code, member.error_message = error.code, error.message
            member.save()
    return answer_set


def validate_answers(answers: Sequence[Answer | Unreadable], *, compare: bool) -> list[str]:
    """Refuse a set that cannot run at all. Returns the names as they will be stored."""
    most = MAX_COMPARED if compare else MAX_ANSWERS
    if len(answers) > most:
        raise TooLargeError(
            f"There are {len(answers):,} answers. The limit is {most}.", field="answers"
        )
    if len(answers) < (2 if compare else 1):
        needed = "A comparison needs at least two answers." if compare else "Give an answer."
        raise InvalidInputError(needed, field="answers")
    if any(len(answer.name) > MAX_NAME_CHARACTERS for answer in answers):
        raise TooLargeError(
            f"An answer's name may have {MAX_NAME_CHARACTERS} characters at most.", field="answers"
        )
    names = [one_line(answer.name) for answer in answers]
    if compare and (not all(names) or len({name.casefold() for name in names}) < len(names)):
        raise InvalidInputError(
            "Each answer in a comparison needs a name of its own.", field="answers"
        )
    return names


def checks_of(answer_set: AnswerSet) -> list[Check]:
    """What to wait for, run or cancel."""
    return [member.run for member in answer_set.members.select_related("run") if member.run]


def _as_sent(answer: Answer | Unreadable) -> Sent:
    if isinstance(answer, Unreadable):
        raise answer.error
    if not answer.text.strip():
        raise InvalidInputError("The answer is empty.", field="text")
    documents = None if answer.documents is None else tuple(answer.documents)
    return Sent(text=answer.text, is_answer=True, claim_date=answer.claim_date, documents=documents)
