from django.urls import path

from dashboard.public import feedback, feeds, images, pages, proofs

app_name = "public"

urlpatterns = [
    path("fact-checks/", pages.archive, name="archive"),
    path("fact-checks/feed.atom", feeds.LatestChanges(), name="atom"),
    path("fact-checks/claimreview.json", feeds.claim_reviews, name="claimreview"),
    path("fact-checks/<slug:public_id>/", pages.fact_check, name="check"),
    path("fact-checks/<slug:public_id>/badge.svg", images.badge, name="badge"),
    path("fact-checks/<slug:public_id>/preview.png", images.share_preview, name="preview"),
    path("fact-checks/<slug:public_id>/proof.json", proofs.of_publication, name="proof"),
    path("fact-checks/<slug:public_id>/feedback/", feedback.on_publication, name="feedback"),
    path("verdicts/<slug:public_id>/proof.json", proofs.of_verdict, name="verdict-proof"),
    path("verdicts/<slug:public_id>/feedback/", feedback.on_verdict, name="verdict-feedback"),
    path("feedback/<slug:public_id>/", feedback.tracking, name="tracking"),
    path("corrections/", pages.corrections, name="corrections"),
    path("methodology/", pages.methodology, name="methodology"),
    path("signing-key.txt", proofs.signing_key, name="signing-key"),
    path("logo.png", images.logo, name="logo"),
    path("sitemap.xml", feeds.sitemap, name="sitemap"),
    path("robots.txt", feeds.robots),
]
