import pytest
from django.contrib import admin
from django.urls import reverse

from accounts.first_admin import welcome_path
from accounts.models import AuditEntry, User

pytestmark = pytest.mark.django_db


def test_the_first_admin_chooses_a_password_through_a_link_that_works_once(client):
    path = welcome_path()
    assert not User.objects.get().has_usable_password()

    password = "correct horse battery"
    form_address = client.get(path).url
    client.post(form_address, {"new_password1": password, "new_password2": password})

    assert client.get("/admin/").status_code == 200
    assert welcome_path() is None
    client.logout()
    assert b"has been used" in client.get(path, follow=True).content


def test_only_admins_reach_the_admin(client, editor):
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/sign-in/"
    client.force_login(editor)
    assert client.get("/admin/", follow=True).status_code == 403


def test_every_admin_list_opens(client, desk_admin):
    client.force_login(desk_admin)
    for model in admin.site._registry:
        address = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert client.get(address).status_code == 200, address


def test_a_change_in_the_admin_is_audited(client, desk_admin, checker):
    client.force_login(desk_admin)
    client.post(
        reverse("admin:accounts_user_change", args=[checker.pk]),
        {"username": "checker", "role": "editor", "is_active": "on"},
    )
    checker.refresh_from_db()
    assert checker.is_editor
    entry = AuditEntry.objects.get(action="user.changed")
    assert (entry.user, entry.channel) == (desk_admin, "admin")


def test_a_superuser_is_an_admin_whom_only_another_admin_can_demote(client, desk_admin):
    made = User.objects.create_superuser("operator")
    address = reverse("admin:accounts_user_change", args=[made.pk])
    for who, is_admin in ((made, True), (desk_admin, False)):
        client.force_login(who)
        client.post(address, {"username": "operator", "role": "checker", "is_active": "on"})
        made.refresh_from_db()
        assert made.is_admin is is_admin


def test_a_checker_changes_their_own_password(client, checker):
    client.force_login(checker)
    new = "correct horse battery"
    form = {"old_password": "a test password", "new_password1": new, "new_password2": new}
    assert "is changed" in client.post("/desk/password/", form, follow=True).text
    assert User.objects.get().check_password(new)
