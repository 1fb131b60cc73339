from collections.abc import Iterator
from functools import partial

from evidence.factchecks import google
from verifact.diagnosis import Diagnosis, Health
from verifact.errors import UnavailableError


def checks(*, live: bool) -> Iterator[Diagnosis]:
    diagnosis = partial(Diagnosis, area="Services", name=google.TITLE)
    if reason := google.why_off():
        yield diagnosis(health=Health.OFF, detail=reason)
        return
    try:
        if live:
            google.search_claims("moon landing")
    except UnavailableError as error:
        remedy = "Check the key, and that its project has the Fact Check Tools API switched on."
        yield diagnosis(health=Health.FAILED, detail=error.message, remedy=remedy)
    else:
        yield diagnosis(health=Health.OK, detail="It answers." if live else "A key is set.")
