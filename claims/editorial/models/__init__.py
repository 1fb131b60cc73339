from claims.editorial.models.exhibits import Exhibit
from claims.editorial.models.queue import UNSEARCHED, BlindDecision, Note, SavedView, Ticket
from claims.editorial.models.rules import DeskRules, Rating
from claims.editorial.models.writing import Draft, Revision, RevisionSource

__all__ = [
    "UNSEARCHED",
    "BlindDecision",
    "DeskRules",
    "Draft",
    "Exhibit",
    "Note",
    "Rating",
    "Revision",
    "RevisionSource",
    "SavedView",
    "Ticket",
]
