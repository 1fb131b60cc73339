import pytest

from claims.methods.default import DefaultMethod
from claims.types import MethodOptions
from evidence.types import Findings, Statement
from verifact.nlp.models import Models


@pytest.fixture(
    params=[("features", "default"), ("graph", "default"), ("", "commercial")],
    ids=lambda choice: "-".join(choice),
)
def decide(request):
    """Decides with each reasoner and each set of weights. No model is loaded."""
    reasoner, weights = request.param
    method = DefaultMethod(Models(), MethodOptions(reasoner=reasoner, weights=weights))

    def decide(readings, signals=None, claim="The Malmby bridge opened in 1998."):
        return method.decide(Statement(claim), Findings(tuple(readings), signals or {}))

    return decide
