"""What readers see in place of the product's codes, in their language."""

from django.utils.translation import gettext_lazy as _

from claims.stages import Stage
from claims.types import Label
from evidence.types import Origin, Stance
from sources.types import Flag

VERDICTS = {
    Label.SUPPORTED: _("LIKELY TRUE"),
    Label.REFUTED: _("LIKELY FALSE"),
    Label.CONFLICTING: _("MIXED / MISLEADING"),
    Label.NOT_ENOUGH_EVIDENCE: _("UNVERIFIED"),
}

STANCES = {
    Stance.SUPPORTS: _("Supports"),
    Stance.REFUTES: _("Refutes"),
    Stance.DISCUSSES: _("Discusses"),
}

ORIGINS = {
    Origin.LIBRARY: _("From the desk’s library"),
    Origin.WEB: _("From the web"),
    Origin.SNIPPET: _("Search snippet: the page could not be read"),
    Origin.SUPPLIED: _("Supplied with the claim"),
    Origin.FACT_CHECK: _("Published fact check"),
}

FLAGS = {
    Flag.FACT_CHECKER: _("Fact-checker"),
    Flag.WIRE: _("Wire service"),
    Flag.OFFICIAL: _("Official"),
    Flag.STATE_RUN: _("State-run"),
    Flag.SATIRE: _("Satire"),
    Flag.USER_GENERATED: _("User-generated"),
    Flag.BLOCKED: _("Blocked"),
}

STAGES = {
    Stage.WAITING: _("Waiting its turn"),
    Stage.DETECTING: _("Picking out the claims"),
    Stage.SEARCHING: _("Finding evidence"),
    Stage.READING: _("Reading passages"),
    Stage.WEIGHING: _("Weighing the sources"),
}
