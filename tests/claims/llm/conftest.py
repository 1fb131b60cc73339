import pytest

from tests.support.llm import ScriptedLlm


@pytest.fixture
def llm(web):
    return ScriptedLlm(web)
