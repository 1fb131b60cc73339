"""What `verifact doctor` reports.

To add a check, write `def checks(*, live: bool) -> Iterator[Diagnosis]` in a module `doctor.py` of
any installed app. Unless `live`, it should call no outside service and load no model.
"""

from dataclasses import dataclass
from enum import StrEnum


class Health(StrEnum):
    OK = "ok"
    OFF = "off"
    """Optional, and not set up."""
    WARNING = "warning"
    FAILED = "failed"


@dataclass(frozen=True)
class Diagnosis:
    area: str
    name: str
    health: Health
    detail: str = ""
    remedy: str = ""
