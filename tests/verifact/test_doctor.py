import io
import json
import os
import runpy
from contextlib import suppress

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from evidence import doctor as models_doctor
from sources.search import doctor as search_doctor
from tests.support.web import Answer
from verifact.diagnosis import Health
from verifact.nlp.models import Models
from verifact.settings import web as web_settings


def by_name(diagnoses):
    return {diagnosis.name: diagnosis for diagnosis in diagnoses}


def test_each_provider_is_tried_and_each_problem_has_a_remedy(db, web):
    web.use("tavily", "searxng", "wikipedia", BRAVE_API_KEY="", VERIFACT_SEARCH_SECONDS=30)
    web.tavily.first, web.searxng.answer = [web.tavily.OUT_OF_QUOTA], Answer(403)
    found = by_name(search_doctor.checks(live=True))
    assert {name: each.health for name, each in found.items()} == {
        "Tavily": Health.FAILED,
        "SearXNG": Health.FAILED,
        "Wikipedia": Health.OK,
        "Brave": Health.OFF,
        "DuckDuckGo": Health.OFF,
        "Contact": Health.WARNING,
    }
    assert all(each.remedy for each in found.values() if each.health is not Health.OK)
    assert by_name(search_doctor.checks(live=False))["Tavily"].health is Health.WARNING
    assert by_name(search_doctor.checks(live=True))["Tavily"].health is Health.OK


def test_offline_nothing_is_called(db, web):
    web.use("tavily", VERIFACT_OFFLINE=True)
    assert {each.health for each in search_doctor.checks(live=True)} == {Health.OFF}
    assert not web.requests


def test_a_missing_model_is_named_with_its_setting(monkeypatch):
    models = Models({"VERIFACT_NLI_MODEL": "nobody/nothing"})
    monkeypatch.setattr(models_doctor, "get_models", lambda: models)
    found = by_name(models_doctor.checks(live=False))["NLI"]
    assert found.health is Health.FAILED
    assert "VERIFACT_NLI_MODEL" in found.remedy


def test_the_command_reports_the_rest_when_one_part_breaks(db, monkeypatch):
    def broken(*, live):
        raise RuntimeError("no such table")

    monkeypatch.setattr(search_doctor, "checks", broken)
    output = io.StringIO()
    with pytest.raises(CommandError, match=r"sources\.search"):
        call_command("doctor", "--quick", "--json", stdout=output)
    health = {row["name"]: row["health"] for row in map(json.loads, output.getvalue().splitlines())}
    assert (health["Database"], health["Text extractor"]) == ("ok", "ok")


def test_the_table_shows_what_to_do(db):
    output = io.StringIO()
    with suppress(CommandError):
        call_command("doctor", "--quick", stdout=output)
    assert "TAVILY_API_KEY" in output.getvalue()


@pytest.fixture
def read_settings(monkeypatch):
    def read(**variables):
        monkeypatch.setattr(os, "environ", variables)
        try:
            return runpy.run_path(web_settings.__file__)
        finally:
            monkeypatch.undo()

    return read


@pytest.mark.parametrize(
    ("variables", "providers"),
    [
        ({}, ["wikipedia", "duckduckgo"]),
        ({"TAVILY_API_KEY": "a", "BRAVE_API_KEY": "b"}, ["tavily", "brave", "duckduckgo"]),
        ({"VERIFACT_SEARCH": "Wikipedia, wikipedia", "BRAVE_API_KEY": "b"}, ["wikipedia"]),
        ({"VERIFACT_SEARCH": "none"}, []),
    ],
)
def test_which_providers_are_used(read_settings, variables, providers):
    assert read_settings(**variables)["VERIFACT_SEARCH"] == providers


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("VERIFACT_SEARCH", "google"),
        ("VERIFACT_SEARCH", "tavily"),
        ("VERIFACT_FETCH_ALLOW", "10.0.0.0/99"),
        ("TAVILY_API_KEY", "key\nHeader: x"),
    ],
)
def test_a_malformed_setting_is_named(read_settings, name, value):
    with pytest.raises(ImproperlyConfigured, match=name):
        read_settings(**{name: value})
