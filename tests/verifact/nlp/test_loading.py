import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from verifact.errors import ModelUnavailableError
from verifact.nlp.loading import LazyModel


class SlowModel(LazyModel):
    loads = 0

    def _load(self, folder):
        self.loads += 1
        time.sleep(0.05)
        return (folder / "model.safetensors").read_bytes()


def model_in(folder, weights=b"weights"):
    folder.mkdir(exist_ok=True)
    (folder / "model.safetensors").write_bytes(weights)
    return SlowModel(str(folder), setting="VERIFACT_NLI_MODEL")


def test_a_model_loads_on_first_use_and_once_for_all_threads(tmp_path):
    model = model_in(tmp_path)
    assert not model.is_loaded
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: model.load(), range(8))) == {b"weights"}
    assert model.loads == 1


def test_the_revision_follows_the_weights_and_hides_the_folder(tmp_path):
    first, copy = model_in(tmp_path / "first"), model_in(tmp_path / "copy")
    assert first.revision == copy.revision != model_in(tmp_path / "tuned", b"others").revision
    assert first.describe()["name"] == "first"


def test_a_model_that_cannot_be_had_says_how_to_point_at_a_folder(tmp_path):
    model = SlowModel(str(tmp_path / "no" / "such"), setting="VERIFACT_NLI_MODEL")
    with pytest.raises(ModelUnavailableError, match="set VERIFACT_NLI_MODEL to the folder"):
        model.load()
