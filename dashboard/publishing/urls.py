from django.urls import path

from dashboard.publishing import editions, feedback, profile

app_name = "publishing"

urlpatterns = [
    path("claims/<slug:public_id>/preview/", editions.preview, name="preview"),
    path("claims/<slug:public_id>/publish/", editions.publish, name="publish"),
    path("claims/<slug:public_id>/retract/", editions.retract, name="retract"),
    path("claims/<slug:public_id>/takedown/", editions.takedown, name="takedown"),
    path("feedback/", feedback.inbox, name="feedback"),
    path("feedback/erase/", feedback.erase, name="erase"),
    path("feedback/<int:key>/answer/", feedback.answer, name="answer"),
    path("feedback/<int:key>/add-link/", feedback.add_link, name="add-link"),
    path("profile/", profile.edit, name="profile"),
]
