import json
import shutil

import numpy as np
import pytest

from verifact.nlp import runtime
from verifact.nlp.models import Models
from verifact.nlp.runtime import Runtime

PAIRS = [
    ("The tower is in Rome.", "The tower is in Paris."),
    ("It rained. " * 55 + "The tower is in Paris.", "The tower is in France."),
    ("The ferry was late again.", "The harbour was dredged in 1987."),
]
TEXTS = ["The tower is in Rome.", " Ünï “ﬁ” 汉字 ", "", "It rained. " * 99]


@pytest.fixture(scope="module")
def with_torch():
    return Models(runtime=Runtime("torch"))


@pytest.mark.models
def test_the_int8_reader_stays_close_to_torch(models, with_torch):
    tuned, exact = models.nli.represent(PAIRS), with_torch.nli.represent(PAIRS)

    assert np.exp(tuned[:, :3]) == pytest.approx(np.exp(exact[:, :3]), abs=0.03)
    assert tuned[:, :3].argmax(1).tolist() == [1, 0, 2]
    assert np.linalg.norm(tuned - exact) < 0.1 * np.linalg.norm(exact)
    assert [m.nli.describe()["runtime"] for m in (models, with_torch)] == ["onnx", "torch"]
    assert models.nli.output_key != with_torch.nli.output_key


@pytest.mark.models
def test_a_pair_reads_the_same_whatever_it_is_batched_with(models):
    assert (models.nli.represent(PAIRS)[0] == models.nli.represent(PAIRS[:1])[0]).all()


@pytest.mark.models
def test_vectors_and_rankings_are_the_same_in_both_runtimes(models, with_torch):
    def outputs(own):
        states = own.embedder.token_states(TEXTS, layers=[2, -1], max_tokens=16)
        scores = own.reranker.score("Where is the tower?", TEXTS)
        return np.concatenate([own.embedder.embed(TEXTS), *states, scores], axis=None)

    assert outputs(models) == pytest.approx(outputs(with_torch), abs=1e-3)
    assert models.embedder.is_tuned and models.reranker.is_tuned


@pytest.mark.models
def test_a_model_that_cannot_be_converted_runs_on_torch(models, tmp_path, caplog):
    folder = shutil.copytree(models.embedder.folder, tmp_path / "first-token")
    path = folder / "1_Pooling" / "config.json"
    pooling = {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}
    path.write_text(json.dumps(json.loads(path.read_text()) | pooling))
    embedder = Models({"VERIFACT_EMBEDDING_MODEL": str(folder)}).embedder

    assert embedder.embed(TEXTS).shape == (4, 384)
    assert embedder.describe()["runtime"] == "torch"
    assert "runs on torch" in caplog.text


def test_a_gpu_and_the_reference_method_are_left_to_torch():
    assert not Models(runtime=Runtime(device="cuda")).nli.is_tuned
    assert not Models().reference_nli.is_tuned
    assert not Models().reference_embedder.is_tuned


def test_threads_follow_the_cpu_limit_unless_a_number_is_set(monkeypatch):
    monkeypatch.setattr("joblib.cpu_count", lambda: 3)
    monkeypatch.setenv("OMP_NUM_THREADS", "7")
    assert runtime.usable_cores() == 7

    monkeypatch.delenv("OMP_NUM_THREADS")
    assert runtime.usable_cores() == 3
