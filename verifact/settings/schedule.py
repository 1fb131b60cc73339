"""Work that recurs: the dotted path of a function without arguments, and seconds between calls."""

VERIFACT_PERIODIC_TASKS: dict[str, int] = {
    "accounts.ratelimit.forget_ended_windows": 3600,
}
