from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from evidence.independence import ECHO_NOTE, SUBMITTED_NOTE, assign_voices, copied_pairs
from evidence.types import (
    Excerpt,
    Origin,
    Reading,
    SourceText,
    Stance,
    StanceProbabilities,
    Statement,
)
from sources.types import Credibility, Flag

CLAIM = Statement("The dam burst.")
STORY = " ".join(
    f"The river rose by another {n} marks at gauge {n * 7} that night." for n in range(9)
)


def reading(name, text, stance=Stance.SUPPORTS, origin=Origin.WEB, **credibility):
    domain = name.partition("/")[0] if "." in name else ""
    source = SourceText(
        name,
        text,
        url=f"https://{name}" if domain else "",
        origin=origin,
        credibility=Credibility(domain=domain, **credibility),
    )
    return Reading(Excerpt(source, 0, len(text)), stance, StanceProbabilities(1, 0, 0))


def voices(*readings, statement=CLAIM):
    return [each.voice for each in assign_voices(statement, readings)]


def test_reprints_are_one_voice_named_after_the_most_credible():
    readings = [reading(f"site{n}.org", f"Paper {n} reports. {STORY[:-40]}") for n in range(10)]
    readings += [reading("wire.org", STORY, weight=1.5), reading("own.org", "We saw it give way.")]
    assert voices(*readings) == ["wire.org"] * 11 + ["own.org"]
    assert ("site0.org", "wire.org") in copied_pairs(readings)


def test_pages_of_one_domain_or_owner_are_one_voice():
    assert voices(
        reading("a.org/1", "It broke."),
        reading("a.org/2", "It gave way."),
        reading("b.org", "Water came.", owner_group="Group"),
        reading("c.org", "Fields flooded.", owner_group="Group"),
        reading("notes", "It failed."),
        reading("memo", "It collapsed."),
    ) == ["a.org", "a.org", "Group", "Group", "source:notes", "source:memo"]


def test_sources_that_disagree_are_never_merged():
    debunk = reading("b.org", f"{STORY} None of it is true.", Stance.REFUTES)
    assert voices(reading("a.org", STORY), debunk) == ["a.org", "b.org"]


def test_a_blocked_source_does_not_join_two_others():
    other = (
        STORY.replace("river rose", "lake sank").replace("gauge", "post").replace("night", "day")
    )
    bridge = reading("x.org", f"{STORY} {other}", flags=frozenset({Flag.BLOCKED}))
    assert len(set(voices(reading("a.org", STORY), reading("b.org", other), bridge))) == 3


def test_two_fact_checks_of_one_claim_are_two_voices():
    checks = [
        reading(name, STORY, Stance.REFUTES, Origin.FACT_CHECK) for name in ("a.org", "b.org")
    ]
    for index, check in enumerate(checks):
        source = replace(check.excerpt.source, declared_stance=Stance.REFUTES)
        checks[index] = replace(check, excerpt=replace(check.excerpt, source=source))
    assert voices(*checks) == ["a.org", "b.org"]


def test_the_submitted_article_and_its_copies_have_no_voice():
    statement = replace(CLAIM, context_url="http://www.a.org/dam?utm_source=x", context_text=STORY)
    readings = [
        reading("a.org/dam", "It broke."),
        reading("b.org", f"Reprinted. {STORY}"),
        reading("c.org", "We saw it give way."),
    ]
    voiced = assign_voices(statement, readings)
    assert [each.voice for each in voiced] == ["", "", "c.org"]
    assert voiced[1].notes == (SUBMITTED_NOTE,)
    assert assign_voices(statement, voiced) == voiced


def test_a_document_that_the_text_quotes_keeps_its_voice():
    quoted = reading("report", STORY[:120], origin=Origin.SUPPLIED)
    assert voices(quoted, statement=replace(CLAIM, context_text=STORY)) == ["source:report"]


def test_an_echo_has_no_voice_unless_someone_vouches_for_it():
    claim = Statement("The old dam above the town burst on Sunday after three weeks of heavy rain.")
    echo = reading("a.org", f"Wow! {claim.text} Share this with everyone.")
    assert assign_voices(claim, [echo])[0].notes == (ECHO_NOTE,)
    assert voices(echo, statement=claim) == [""]
    for vouched in (
        replace(echo, set_by_editor=True),
        reading("a.org", claim.text, weight=1.5),
        reading("a.org", claim.text, origin=Origin.LIBRARY),
    ):
        assert voices(vouched, statement=claim) == ["a.org"]


def test_a_claim_may_quote_a_document_that_was_sent_with_it():
    claim = Statement("The old dam above the town burst on Sunday after three weeks of heavy rain.")
    quoted = reading("a.org", f"The inquiry has reported its findings. {claim.text}")
    source = replace(quoted.excerpt.source, url="", credibility=Credibility())
    sent = replace(quoted, excerpt=replace(quoted.excerpt, source=source))
    assert voices(quoted, statement=claim) == [""]
    assert voices(sent, statement=claim) == [f"source:{source.id}"]


def test_a_short_fact_may_be_worded_like_the_claim():
    text = "It rained for weeks. The dam burst. Nobody was hurt."
    post = reading("b.org", text, flags=frozenset({Flag.USER_GENERATED}))
    assert voices(reading("a.org", text), post, reading("c.org", CLAIM.text)) == ["a.org", "", ""]


MIXED = [
    reading("a.org/1", STORY),
    reading("a.org/2", "It gave way."),
    reading("b.org", STORY, weight=1.3),
    reading("c.org", "It gave way."),
    reading("d.org", "It held.", Stance.REFUTES),
    reading("memo", "It failed."),
]


@given(st.permutations(MIXED), st.lists(st.sampled_from(MIXED), max_size=3))
def test_order_and_duplicates_change_nothing(shuffled, repeats):
    def by_source(readings):
        return {each.excerpt.source.id: each.voice for each in assign_voices(CLAIM, readings)}

    assert by_source(shuffled + repeats) == by_source(MIXED)
