import importlib.util
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.verifact.test_start_up import python
from verifact.nlp.imports import without_torch

EDITORS_WORK = """
import sys
import verifact.wsgi
from claims.methods import build_method
from claims.types import MethodOptions
from evidence.runtime import get_models
from evidence.types import Findings, Stance, Statement
from tests.support.readings import reading
from verifact.nlp.differences import find_differences

findings = Findings((reading("first", Stance.SUPPORTS), reading("second", Stance.SUPPORTS)))
method = build_method(MethodOptions(), get_models())
assert method.decide(Statement("The Malmby bridge opened in 1932."), findings).readings
assert find_differences("Ann Lee paid $5 in May 2020.", "Bo Ek paid $6 in May 2021.")
print(sorted({"spacy", "torch", "transformers"} & set(sys.modules)))
"""


def test_deciding_again_and_the_text_tools_leave_torch_out(tmp_path):
    run = python("-c", EDITORS_WORK, home=tmp_path, DATABASE_URL="", REDIS_URL="")
    assert run.stdout.strip() == "['spacy']", run.stderr


def test_another_thread_may_import_torch_meanwhile(monkeypatch):
    monkeypatch.delitem(sys.modules, "torch", raising=False)
    with without_torch(), ThreadPoolExecutor() as threads:
        assert threads.submit(importlib.util.find_spec, "torch").result()
        with pytest.raises(ModuleNotFoundError):
            importlib.util.find_spec("torch")
    assert importlib.util.find_spec("torch")
