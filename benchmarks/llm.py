"""What an LLM does to accuracy, on labelled rows that bring their evidence.

    python -m benchmarks.llm ROWS.jsonl --rows 20

It serves a small chat model on loopback, as an OpenAI-compatible server. With --configured it
uses the LLM of the settings instead.
"""

import argparse
import json
import os
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import django

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


class ChatModel:
    def __init__(self, name, max_tokens):
        import torch
        from transformers import AutoModelForCausalLM, AutoTokenizer

        self._tokenizer = AutoTokenizer.from_pretrained(name)
        self._model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
        self._max_tokens = max_tokens

    def __call__(self, request):
        from tests.support.llm import completion

        body = request.json()
        prompt = self._tokenizer.apply_chat_template(
            body["messages"], add_generation_prompt=True, return_tensors="pt", return_dict=True
        )
        most = min(body["max_tokens"], self._max_tokens)
        tokens = self._model.generate(**prompt, max_new_tokens=most, do_sample=False)[0]
        written = tokens[prompt["input_ids"].shape[1] :]
        text = self._tokenizer.decode(written, skip_special_tokens=True)
        finish = "length" if len(written) == most else "stop"
        return completion(text, finish=finish, tokens=len(tokens))


def compare(examples):
    """Each row is read once, and then passed through the LLM's stages."""
    from accounts.models import OPERATOR
    from claims.assembly import finders_for, refiners_for
    from claims.methods import build_method
    from claims.options import CheckOptions
    from claims.pipeline import check_claim
    from claims.sent import Sent
    from claims.services.submissions import submit
    from claims.types import Depth, MethodOptions
    from evidence.runtime import get_models

    options = CheckOptions(MethodOptions(depth=Depth.FAST))
    method = build_method(options.method, get_models())
    counts, warnings = Counter(), Counter()
    for example in examples:
        sent = Sent(claim=example.statement.text, documents=example.documents or ())
        check = submit(actor=OPERATOR, sent=sent, options=options)
        local = helped = check_claim(example.statement, method=method, finders=finders_for(check))
        for refiner in refiners_for(check):
            helped = refiner.refine(helped)
        extras = helped.gathered.extras
        counts.update(
            rows=1,
            right_without=int(local.judgement.label == example.label),
            right_with=int(helped.judgement.label == example.label),
            verdicts_changed=int(helped.judgement.label != local.judgement.label),
            second_readings_counted=int(extras.get("second_reading", {}).get("counted", 0)),
            explanations_used=int(extras.get("written_explanation", {}).get("used", 0)),
            calls=extras["llm"]["calls"],
            tokens=extras["llm"]["tokens"],
        )
        warnings.update(helped.gathered.warnings)
        print(json.dumps({**counts, "warnings": warnings}), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--rows", type=int, default=20)
    parser.add_argument("--model", default=MODEL)
    parser.add_argument("--max-tokens", type=int, default=128, help="the server's cap on an answer")
    parser.add_argument("--configured", action="store_true")
    flags = parser.parse_args()
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        os.environ.update(VERIFACT_HOME=home, DATABASE_URL="", REDIS_URL="")
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "verifact.settings")
        django.setup()
        from django.conf import settings
        from django.core.management import call_command

        from claims.evaluation.examples import read_examples, sample
        from claims.llm.assistant import configured_endpoint
        from tests.support.web import ImitationWeb

        call_command("migrate", verbosity=0)
        if not flags.configured:
            web = stack.enter_context(ImitationWeb())
            web.route("POST", "/v1/chat/completions", ChatModel(flags.model, flags.max_tokens))
            settings.VERIFACT_LLM_URL, settings.VERIFACT_LLM_MODEL = web.url("/v1"), flags.model
            # A slow machine must not be taken for a poor model.
            settings.VERIFACT_LLM_CALL_SECONDS = settings.VERIFACT_LLM_SECONDS = 3_600
        if configured_endpoint() is None:
            parser.error("No LLM is set. docs/llm.md lists the settings.")
        compare(sample(read_examples(flags.file).examples, flags.rows, seed=0))


if __name__ == "__main__":
    main()
