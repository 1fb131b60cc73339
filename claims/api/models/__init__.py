from claims.api.models.delivery import EVENT_TYPES, Attempt, Change, Delivery, Endpoint, FeedLock
from claims.api.models.keys import ApiKey, Sandbox, Scope
from claims.api.models.replies import StoredReply

__all__ = [
    "EVENT_TYPES",
    "ApiKey",
    "Attempt",
    "Change",
    "Delivery",
    "Endpoint",
    "FeedLock",
    "Sandbox",
    "Scope",
    "StoredReply",
]
