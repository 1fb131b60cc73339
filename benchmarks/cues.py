"""How often each text rule is right, against passages that people labelled.

    python -m benchmarks.cues FILE... [--by-claim] [--show RULE]

A passage's own label is used, or the claim's where the row has a single passage.
"""

import argparse
import json
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from evidence.cues import find_cues
from evidence.types import Excerpt, SourceText, Stance, Statement
from verifact.nlp.language import detect_language
from verifact.nlp.text import normalise

STANCES = {
    "supported": Stance.SUPPORTS,
    "refuted": Stance.REFUTES,
    "not_enough_evidence": Stance.DISCUSSES,
    "partially_supported": Stance.DISCUSSES,
}


def labelled_passages(path: Path, by_claim: bool) -> Iterator[tuple[Statement, Excerpt, Stance]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        claimed_on = date.fromisoformat(row["claim_date"]) if row.get("claim_date") else None
        language = detect_language(row["claim"])
        statement = Statement(normalise(row["claim"]), claimed_on, language=language)
        for passage in row["evidence"]:
            label = passage.get(
                "label", row["label"] if by_claim or len(row["evidence"]) == 1 else ""
            )
            if label in STANCES:
                text = normalise(passage["text"])
                source = SourceText("", text, title=passage.get("title", ""), language=language)
                yield statement, Excerpt(source, 0, len(text)), STANCES[label]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--show", nargs="*", default=[], help="print these rules' mistakes")
    parser.add_argument("--by-claim", action="store_true", help="passages take the claim's label")
    arguments = parser.parse_args()
    seen: dict[str, Counter[Stance]] = defaultdict(Counter)
    right: Counter[str] = Counter()
    started = time.process_time()
    for path in arguments.files:
        for statement, excerpt, gold in labelled_passages(path, arguments.by_claim):
            seen["(all passages)"][gold] += 1
            for cue in find_cues(statement, excerpt):
                action = f"forces {cue.forced}" if cue.forced else " ".join(sorted(cue.barred))
                name = (
                    f"{cue.name}: {action if cue.forced else f'bars {action}'}"
                    if action
                    else cue.name
                )
                seen[name][gold] += cue.value >= 0.5
                is_right = gold is cue.forced if cue.forced else gold not in cue.barred
                right[name] += is_right
                if not is_right and cue.name in arguments.show:
                    print(
                        f"{cue.name}, {gold}: {statement.text}", excerpt.quote, cue.note, sep="\n  "
                    )
    print(f"{'rule':44}{'fired':>7}{'supports':>10}{'refutes':>10}{'discusses':>10}{'right':>7}")
    for name, counts in sorted(seen.items()):
        if fired := counts.total():
            shares = "".join(f"{counts[stance] / fired:10.0%}" for stance in Stance)
            print(
                f"{name:44}{fired:7}{shares}"
                + (f"{right[name] / fired:7.0%}" if ":" in name else "")
            )
    each = (time.process_time() - started) / seen["(all passages)"].total()
    print(f"{1000 * each:.1f} ms of CPU time a passage")


if __name__ == "__main__":
    main()
