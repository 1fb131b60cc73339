from django.urls import include, path

from dashboard.desk import controls, evidence, history, queue, review, triage, writing

app_name = "desk"

_about_a_claim = [
    path("", review.review_page, name="review"),
    path("triage/", triage.set_fields, name="triage"),
    path("notes/", triage.add_note, name="note"),
    path("decline/", triage.decline, name="decline"),
    path("reopen/", triage.reopen, name="reopen"),
    path("dismiss/", triage.dismiss, name="dismiss"),
    path("recuse/", triage.recuse, name="recuse"),
    path("merge/", triage.merge, name="merge"),
    path("unmerge/", triage.unmerge, name="unmerge"),
    path("reword/", triage.reword, name="reword"),
    path("split/", triage.split, name="split"),
    path("rerun/", triage.rerun, name="rerun"),
    path("passages/<int:number>/", evidence.mark, name="mark"),
    path("evidence/url/", evidence.add_url, name="add-url"),
    path("evidence/file/", evidence.add_file, name="add-file"),
    path("evidence/screenshot/", evidence.add_screenshot, name="add-screenshot"),
    path("evidence/quote/", evidence.add_quote, name="add-quote"),
    path("snapshots/<slug:snapshot_id>/", evidence.snapshot_page, name="snapshot"),
    path("snapshots/<slug:snapshot_id>/quote/", evidence.quote_snapshot, name="quote-snapshot"),
    path("blind/", writing.decide_blind, name="decide-blind"),
    path("draft/", writing.autosave, name="autosave"),
    path("draft/discard/", writing.discard_draft, name="discard-draft"),
    path("save/", writing.save, name="save"),
    path("revisions/", writing.revisions_page, name="revisions"),
    path("approve/", writing.approve, name="approve"),
    path("return/", writing.return_draft, name="return"),
]

urlpatterns = [
    path("", queue.queue_page, name="queue"),
    path("bulk/", queue.bulk, name="bulk"),
    path("views/", queue.save_view, name="save-view"),
    path("views/<slug:public_id>/forget/", queue.forget_view, name="forget-view"),
    path("claims/<slug:public_id>/", include(_about_a_claim)),
    path("originals/<slug:snapshot_id>/", evidence.original, name="original"),
    path("audit/", history.audit_page, name="audit"),
    path("controls/", controls.controls_page, name="controls"),
    path("controls/pause/", controls.pause, name="pause"),
    path("controls/rules/", controls.set_rules, name="rules"),
    path("controls/ratings/", controls.save_rating, name="add-rating"),
    path("controls/ratings/<int:key>/", controls.save_rating, name="rating"),
]
