from django.urls import path

from dashboard.answers import views

urlpatterns = [
    path("", views.compare, name="compare-answers"),
    path("<slug:public_id>/", views.comparison, name="comparison"),
]
