from enum import StrEnum


class Stage(StrEnum):
    """Where a check has got to, in order."""

    WAITING = "waiting"
    DETECTING = "detecting"
    SEARCHING = "searching"
    READING = "reading"
    WEIGHING = "weighing"
    DONE = "done"
