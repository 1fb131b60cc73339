"""What a caller hands in, checked against the limits."""

from dataclasses import dataclass, replace
from datetime import date

from claims import options as limits
from claims.models import Submission
from sources.addresses import is_web_address
from sources.types import Document
from verifact.errors import InvalidInputError, TooLargeError
from verifact.nlp.sentences import split_sentences
from verifact.nlp.text import normalise, one_line

MAX_SENTENCES_IN_A_CLAIM = 2


@dataclass(frozen=True)
class Sent:
    """One of `claim`, `text` and `url`. Given several, the first of those is what gets checked."""

    claim: str = ""
    text: str = ""
    url: str = ""
    title: str = ""
    """Of the text. It helps to find the main claim."""
    is_answer: bool = False
    """The text is an AI answer."""
    claim_date: date | None = None
    speaker: str = ""
    external_id: str = ""
    documents: tuple[Document, ...] | None = None
    """Evidence to judge on, and nothing else."""

    @classmethod
    def from_box(cls, typed: str, *, speaker: str = "", claim_date: date | None = None) -> "Sent":
        """Tell an address, a claim and a longer text apart."""
        _limit("text", len(typed), limits.MAX_TEXT_CHARACTERS)
        words, sent = one_line(typed), cls(speaker=speaker, claim_date=claim_date)
        if " " not in words and words.lower().startswith(("http://", "https://")):
            return replace(sent, url=words)
        is_long = len(words) > limits.MAX_CLAIM_CHARACTERS
        if is_long or len(split_sentences(normalise(typed))) > MAX_SENTENCES_IN_A_CLAIM:
            return replace(sent, text=typed)
        return replace(sent, claim=words)

    @property
    def kind(self) -> Submission.Kind:
        if self.claim:
            return Submission.Kind.CLAIM
        if self.text:
            return Submission.Kind.ANSWER if self.is_answer else Submission.Kind.TEXT
        return Submission.Kind.URL

    def cleaned(self) -> "Sent":
        """The stored form. Raises InvalidInputError, naming the field."""
        _limit("claim", len(self.claim), limits.MAX_CLAIM_CHARACTERS)
        _limit("text", len(self.text), limits.MAX_TEXT_CHARACTERS)
        _limit("url", len(self.url), limits.MAX_URL_CHARACTERS)
        _limit("speaker", len(self.speaker), limits.MAX_SPEAKER_CHARACTERS)
        _limit("id", len(self.external_id), limits.MAX_ID_CHARACTERS)
        _limit("evidence", len(self.documents or ()), limits.MAX_DOCUMENTS, "documents")
        for document in self.documents or ():
            _limit("evidence", len(document.text), limits.MAX_DOCUMENT_CHARACTERS)

        text = normalise(self.text)
        clean = replace(
            self,
            claim=one_line(self.claim),
            text=text if text.strip() else "",
            url=one_line(self.url),
            title=one_line(self.title),
            speaker=one_line(self.speaker),
            external_id=one_line(self.external_id),
        )
        if not (clean.claim or clean.text or clean.url):
            raise InvalidInputError(
                "There is nothing to check. Give a claim, a text or a URL.", field="claim"
            )
        if clean.claim and not any(character.isalpha() for character in clean.claim):
            raise InvalidInputError("The claim has no words in it.", field="claim")
        if clean.url and not is_web_address(clean.url):
            raise InvalidInputError(
                "The URL must start with http:// or https:// and name a host.", field="url"
            )
        return clean


def _limit(field: str, size: int, most: int, unit: str = "characters") -> None:
    if size > most:
        raise TooLargeError(f"The {field} has {size:,} {unit}. The limit is {most:,}.", field=field)
