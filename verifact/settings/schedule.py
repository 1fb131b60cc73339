"""Work that recurs: the dotted path of a function without arguments, and seconds between calls."""

VERIFACT_PERIODIC_TASKS: dict[str, int] = {
    "accounts.ratelimit.forget_ended_windows": 3600,
    "claims.api.housekeeping.tidy": 3600,
    "claims.api.webhooks.sending.send_due": 2,
    "claims.insight.site_ages.learn_cited_ages": 60,
    "claims.publishing.rechecks.recheck_due": 60,
    "claims.publishing.rechecks.review_lists_and_library": 600,
    "claims.publishing.wayback.save_waiting": 60,
    "evidence.index.embedding.embed_large_backlogs": 60,
    "verifact.operations.retention.apply_retention": 86400,
}
