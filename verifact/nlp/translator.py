"""Translation into English with a Marian model, for search queries."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from verifact.nlp.loading import LazyModel

MAX_TOKENS = 96

_translating = threading.Lock()


class Translator(LazyModel[tuple[Any, Any]]):
    def _load(self, folder: Path) -> tuple[Any, Any]:
        import torch
        from transformers import MarianMTModel, MarianTokenizer

        from verifact.nlp.with_torch import quieten

        quieten()
        needed = ("source.spm", "target.spm", "vocab.json", "model.safetensors")
        if missing := [name for name in needed if not (folder / name).is_file()]:
            raise ValueError(f"it has no {missing[0]}.")
        model = MarianMTModel.from_pretrained(folder, dtype=torch.float32, use_safetensors=True)
        return MarianTokenizer.from_pretrained(folder), model.eval()

    def translate(self, texts: Sequence[str]) -> list[str]:
        import torch

        tokenizer, model = self.load()
        with _translating, torch.inference_mode():
            tokens = tokenizer(
                list(texts),
                padding=True,
                truncation=True,
                max_length=MAX_TOKENS,
                return_tensors="pt",
            )
            written = model.generate(**tokens, num_beams=2, max_length=MAX_TOKENS)
            return list(tokenizer.batch_decode(written, skip_special_tokens=True))
