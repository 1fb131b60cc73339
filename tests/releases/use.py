"""A day on a new desk, through its pages and API, that leaves rows in every table."""

import io
import re
from pathlib import Path

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from django.utils.html import strip_tags
from PIL import Image

from accounts.first_admin import welcome_path
from accounts.models import Partner, User
from claims.api.models import Scope
from claims.api.webhooks.sending import send_due
from claims.editorial.models import Rating
from claims.jobs.waiting import run_now
from claims.models import Check, Claim
from claims.publishing import rechecks, wayback
from claims.publishing.models import Feedback
from sources.models import Tier
from tests.support.llm import ScriptedLlm
from tests.support.web import Answer

PASSWORD = "only for the fixture"

OPENED = "The harbour bridge opened in 1932."
LENGTH = "The harbour bridge is 900 metres long."
FERRY = "The harbour ferry carries 400 passengers."
MUSEUM = "The harbour museum has 12 rooms."
TOLL = "The harbour bridge toll was abolished in 1988."
HISTORY = (
    "The harbour bridge opened to traffic in March 1932, after eight years of work.\n\n"
    "The bridge is 503 metres long and carries six lanes of traffic."
)
ARCHIVE = (
    "Records in the city archive show that the harbour bridge was opened in 1932 by the mayor. "
    "Crowds lined both shores for a ceremony that lasted all afternoon."
)


class Visitor(Client):
    """Any refusal stops the day. Checks that a request queues are run before it returns."""

    def request(self, **request):
        reply = super().request(**request, SERVER_NAME="127.0.0.1")
        assert reply.status_code < 400, (request["PATH_INFO"], strip_tags(reply.text))
        for check in Check.objects.filter(status=Check.Status.QUEUED).order_by("id"):
            assert not run_now(check).error_code, check
        return reply

    def send(self, path, **form):
        return self.post(path, form)

    def act(self, claim, action, /, **form):
        return self.post(f"/desk/claims/{claim.public_id}/{action}/", form)

    def call(self, path, **body):
        once = {"Idempotency-Key": f"request-{Check.objects.count()}-{path}"}
        return self.post(f"/api/v1/{path}", body, "application/json", headers=once).json()


class Day:
    def __init__(self, web):
        self.web, self.reader, self.admin = web, Visitor(), Visitor()
        self.history = web.add_page("/history", HISTORY, title="The bridge", published="2020-03-01")
        self.archive = web.add_page("/archive", ARCHIVE, title="From the archive", host=3)
        self._imitate_services()

    def live(self):
        """Returns what later versions are held to."""
        self._set_up_people()
        self._stock_the_desk()
        self._read_and_ask()
        self._call_as_a_partner()
        self._triage()
        publication = self._publish_and_correct()
        self._retract_and_take_down()
        self._merge_a_repeat(publication.claim)
        self._downgrade_a_source()
        send_due()
        return {
            "key": self.key,
            "replies": {path: self.partner.get(path).json() for path in self._api_paths()},
            "proof": self.reader.get(f"{publication.get_absolute_url()}proof.json").json(),
        }

    def _imitate_services(self):
        registered = {"events": [{"eventAction": "registration", "eventDate": "2001-02-03"}]}
        self.web.route("GET", "/domain/*", Answer(json=registered))
        self.web.route("POST", "/save", Answer(json={"job_id": "job-1"}))
        self.hook = self.web.route("POST", "/hook", Answer(), host=4)
        settings.VERIFACT_RDAP, settings.VERIFACT_WAYBACK_KEYS = True, "access:secret"
        settings.VERIFACT_RDAP_URL = settings.VERIFACT_WAYBACK_URL = self.web.url()
        settings.VERIFACT_ANONYMOUS_PER_MINUTE = 100
        queries = {"confirming": ["harbour bridge history"], "disproving": []}
        ScriptedLlm(self.web).use(settings, queries=queries)

    def _set_up_people(self):
        form = self.admin.get(welcome_path()).url
        self.admin.send(form, new_password1=PASSWORD, new_password2=PASSWORD)
        self.checker, self.editor = self._member("checker"), self._member("editor")
        self.second_editor = self._member("editor", "second-editor")
        self.admin.send("/admin/accounts/partner/add/", name="Partner", is_active="on")
        terms = {
            "partner": Partner.objects.get().pk,
            "scopes": Scope.values,
            "requests_per_minute": 300,
            "checks_per_day": 2000,
        }
        self.key, test_key = (
            re.search(r"vf_\w{60,}", self.admin.post("/admin/api/apikey/add/", form).text)[0]
            for form in (terms, terms | {"is_test": "on"})
        )
        self.partner = Visitor(headers={"Authorization": f"Bearer {self.key}"})
        self.tester = Visitor(headers={"Authorization": f"Bearer {test_key}"})

    def _member(self, role, username=""):
        username, member = username or role, Visitor()
        self.admin.send(
            "/admin/accounts/user/add/",
            username=username,
            role=role,
            email=f"{username}@example.org",
            password1=PASSWORD,
            password2=PASSWORD,
        )
        member.send("/sign-in/", username=username, password=PASSWORD)
        return member

    def _stock_the_desk(self):
        self.admin.send("/desk/profile/", name="Harbour desk", about="A desk.", logo=_picture())
        self.admin.send("/desk/controls/pause/", switch="provider:google_factcheck", pause="yes")
        self._sample_blind(0)
        report = _file("ferry.txt", "The harbour ferry carries 400 passengers on each crossing.")
        self.admin.send("/admin/library/librarydocument/add/", file=report, visibility="public")
        Path("checks.csv").write_text(f"id,claim,rating,url\n1,{TOLL},False,https://example.org/1")
        call_command("import_checks", "checks.csv")
        scores = _file("scores.csv", "domain,score\nexample.net,0.9")
        preview = self.admin.send("/desk/sources/import/", file=scores)
        self.admin.send("/desk/sources/import/save/", previewed=_value_of("previewed", preview))
        self.checker.get("/desk/sources/look-up/", {"url": "example.org"})

    def _sample_blind(self, percent):
        rules = {"needs_second_editor": "on", "needs_two_sources": "on"}
        self.admin.send("/desk/controls/rules/", blind_percent=percent, **rules)

    def _read_and_ask(self):
        self.reader.send("/", claim=OPENED, speaker="A leaflet", claim_date="2024-05-31")
        # A check that an LLM helped with is never offered to a repeat.
        settings.VERIFACT_LLM_URL = ""
        self.reader.send("/", claim=f"{LENGTH} I think it is lovely. {LENGTH}")
        self.checker.send("/", claim=TOLL, investigate="on")
        self._sample_blind(100)
        self.reader.send("/answers/", text_1=FERRY, text_2=MUSEUM)
        self._sample_blind(0)

    def _call_as_a_partner(self):
        self.partner.call("webhooks", url=self.hook)
        self.partner.call("checks", url=self.archive.url, max_claims=1, depth="fast")
        atlas = {"text": "Hà Nội is the capital of Vietnam.", "url": "https://example.org/atlas"}
        item = {"claim": "The capital of Vietnam is Hà Nội.", "evidence": [atlas]}
        self.batch = self.partner.call("batches", items=[item], depth="fast")["id"]
        claim = Claim.objects.get(text=item["claim"])
        self.partner.call("feedback", claim_id=claim.public_id, kind="disagree", comment="Unclear.")
        self.tester.call("checks", claim="test:refuted")

    def _triage(self):
        length, toll, ferry = (Claim.objects.get(text=text) for text in (LENGTH, TOLL, FERRY))
        owner = User.objects.get(username="checker").pk
        self.editor.act(length, "triage", assignee=owner, due_on="2030-01-01", harm=1)
        self.checker.act(length, "notes", kind="no_reply", text="Wrote to the claimant.")
        self.checker.act(length, "passages/1", standing="primary", stance="refutes")
        self.checker.act(length, "evidence/screenshot", file=_picture(), text="It is 503 m long.")
        self.checker.act(toll, "draft", based_on=0, headline="Not finished")
        self.checker.act(ferry, "blind", rating=_rating("True"))
        self.second_editor.act(ferry, "recuse", reason="A relative works on it.")
        self.editor.act(ferry, "decline", reason="trivial")
        self.checker.send("/desk/views/", name="From readers", query="sender=reader")

    def _publish_and_correct(self):
        claim = Claim.objects.get(text=OPENED, speaker="A leaflet")
        self._publish(claim, "False", "The bridge opened later")
        address = claim.publication.get_absolute_url()
        self.reader.send(f"{address}feedback/", kind="agree")
        self.reader.send(
            f"{address}feedback/",
            kind="appeal",
            comment="Both sources say 1932.",
            link=self.archive.url,
            email="reader@example.org",
        )
        appeal = Feedback.objects.get(kind="appeal").pk
        self.second_editor.send(f"/desk/feedback/{appeal}/answer/", status="upheld", outcome="Yes.")
        self._publish(claim, "True", "The bridge did open then", kind="correction", note="Misread.")
        wayback.save_waiting()
        return claim.publication

    def _merge_a_repeat(self, claim):
        """Its check meets the desk's own rating."""
        self.reader.send("/", claim=OPENED)
        self.checker.act(Claim.objects.latest("id"), "merge", other=claim.public_id)

    def _retract_and_take_down(self):
        length = Claim.objects.get(text=LENGTH)
        self._publish(length, "False", "The bridge is shorter")
        self.editor.act(length, "retract", note="The measurement is disputed.")
        sent = Claim.objects.filter(appearances__submission__url=self.archive.url).get()
        self._publish(sent, "True", "The archive is right")
        self.admin.act(sent, "takedown", claim="on", reason="A court order.")

    def _publish(self, claim, rating, headline, /, **change):
        number = claim.revisions.count() + 1
        self.checker.act(
            claim,
            "save",
            based_on=number - 1,
            rating=_rating(rating),
            headline=headline,
            body="The record settles it [1].",
            override_reason="Read again.",
            exception_reason="One record is enough.",
            submit="yes",
        )
        review = self.editor.get(f"/desk/claims/{claim.public_id}/").text
        accepted = re.findall(r'name="accepted" value="(\w+)"', review)
        self.editor.act(claim, "approve", number=number, accepted=accepted)
        self.editor.act(claim, "publish", revision=number, **change)

    def _downgrade_a_source(self):
        tier = Tier.objects.get(name="Weak record").pk
        for host in ("127.0.0.2", "127.0.0.3"):
            form = {"name": host, "pattern": host, "tier": tier, "reason": "Unedited."}
            preview = self.admin.send("/desk/sources/publishers/new/", **form)
            form["previewed"] = _value_of("previewed", preview)
            self.admin.send("/desk/sources/publishers/new/", **form)
        rechecks.review_lists_and_library()

    def _api_paths(self):
        yield f"/api/v1/batches/{self.batch}"
        yield "/api/v1/changes"
        for kind in ("checks", "claims", "feedback", "webhooks"):
            yield f"/api/v1/{kind}"
            for row in self.partner.get(f"/api/v1/{kind}").json()["results"]:
                yield f"/api/v1/{kind}/{row['id']}"


def _rating(name):
    return Rating.objects.get(name=name).pk


def _file(name, text):
    return SimpleUploadedFile(name, text.encode())


def _picture():
    content = io.BytesIO()
    Image.new("RGB", (8, 8), "navy").save(content, "PNG")
    return SimpleUploadedFile("picture.png", content.getvalue())


def _value_of(name, page):
    return re.search(f'name="{name}" value="([^"]+)"', page.text)[1]
