import io

import pytest
from django.core.management import call_command

from accounts.models import User
from claims.editorial.models import Ticket
from claims.models import Citation
from verifact.errors import ConflictError

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.models
def test_it_fills_an_empty_desk_from_the_sample_library(client):
    printed = io.StringIO()
    call_command("demo", stdout=printed, stderr=io.StringIO())
    assert not Ticket.objects.filter(verdict=None).exists()
    stages = set(Ticket.objects.values_list("stage", flat=True))
    assert stages >= {"new", "returned", "awaiting_approval", "closed", "declined"}
    assert Citation.objects.filter(passage__snapshot__origin="library").exists()
    assert {(u.username, u.has_usable_password()) for u in User.objects.all()} == {
        ("checker", False),
        ("editor", False),
    }
    link = printed.getvalue().split()[-1]
    assert b"Your username is" in client.get(link[link.index("/welcome") :], follow=True).content
    with pytest.raises(ConflictError, match="already in use"):
        call_command("demo")
