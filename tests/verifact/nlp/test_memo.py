import numpy as np

from verifact.nlp.memo import DiskMemo, Memo


class Counting:
    output_key = "one"

    def __init__(self):
        self.seen = []

    def embed(self, texts):
        self.seen += texts
        return np.array([[len(text)] for text in texts], np.float32)


def test_the_memo_computes_each_text_once_and_forgets_the_oldest():
    model, memo = Counting(), Memo(capacity=2)

    assert memo.embed(model, ["a", "bb", "a"]).ravel().tolist() == [1, 2, 1]
    for text in ("a", "ccc", "a", "bb"):
        memo.embed(model, [text])

    assert model.seen == ["a", "bb", "ccc", "bb"]


def test_the_disk_memo_resumes_until_the_model_changes(tmp_path):
    model = Counting()
    for revision in ("one", "one", "two"):
        model.output_key = revision
        assert DiskMemo(tmp_path / "memo").embed(model, ["abc"]).tolist() == [[3]]

    assert model.seen == ["abc", "abc"]
