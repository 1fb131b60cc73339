"""Whether the services that jobs rest on are there."""

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connections

from claims.jobs.models import Worker
from evidence.runtime import get_models
from verifact.errors import UnavailableError
from verifact.migrating import pending_migrations


def require_connection(alias: str = "default") -> None:
    try:
        connections[alias].ensure_connection()
    except DatabaseError as error:
        cause = str(error).strip().partition("\n")[0]
        raise UnavailableError(f"The database cannot be reached: {cause}") from error


def require_database(alias: str = "default", remedy: str = "verifact setup") -> None:
    require_connection(alias)
    if pending_migrations(alias):
        raise UnavailableError(f"The database's tables are not up to date. Run: {remedy}")


def live_workers() -> int:
    """The embedded mode's one worker is in the process that serves."""
    return Worker.objects.alive().count() if settings.VERIFACT_SERVER_MODE else 1


def loaded_models() -> dict[str, bool] | None:
    """Whether each model is loaded where checks run, or None if no worker is alive."""
    models = get_models().by_role()
    if not settings.VERIFACT_SERVER_MODE:
        return {role: model.is_loaded for role, model in models.items()}
    reports = list(Worker.objects.alive().values_list("loaded_models", flat=True))
    return {role: any(role in each for each in reports) for role in models} if reports else None
