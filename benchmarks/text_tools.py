"""Whether the text tools take time in proportion to the length of the text.

    python -m benchmarks.text_tools [CHARACTERS]

Each tool reads each kind of text at that length, and at four times it. Linear is a ratio of 4.
"""

import gc
import sys
import time
from collections.abc import Callable

from verifact.nlp.dates import find_dates
from verifact.nlp.differences import find_quotations
from verifact.nlp.entities import find_names
from verifact.nlp.keywords import keywords
from verifact.nlp.quantities import find_quantities
from verifact.nlp.sentences import split_sentences

TOOLS = (split_sentences, find_names, find_quantities, find_dates, keywords, find_quotations)
TEXTS = {
    "prose": "Dr. Ann Lee said on 5 May 2020 that the new bridge over the river cost $3.5m. ",
    "capitals": "Ann Lee ",
    "numbers": "1 000 2020 ",
    "marks": "“(.!",
    "one word": "Aa-b",
    "spaces": " " * 5000 + "x",
}


def seconds(tool: Callable[[str], object], piece: str, length: int) -> float:
    text = piece * (length // len(piece) + 1)
    # A collection would walk all of spaCy's objects, and swamp a short timing.
    gc.freeze()
    started = time.process_time()
    tool(text)
    return time.process_time() - started


def main() -> None:
    length = int(sys.argv[1]) if sys.argv[1:] else 100_000
    print(f"{'':16}{'prose, s/MB':>12}" + "".join(f"{kind:>10}" for kind in TEXTS))
    for tool in TOOLS:
        tool(TEXTS["prose"])
        times = [[seconds(tool, piece, n * length) for n in (1, 4)] for piece in TEXTS.values()]
        ratios = "".join(f"{long / short:10.1f}" for short, long in times)
        print(f"{tool.__name__:16}{times[0][1] * 250_000 / length:12.1f}{ratios}", flush=True)


if __name__ == "__main__":
    main()
