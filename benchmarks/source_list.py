"""How far the starting list of publishers agrees with public lists of domain quality.

python -m benchmarks.source_list FOLDER_OF_LISTS
"""

import json
import os
import sys
import tempfile
from pathlib import Path

import django
from scipy.stats import spearmanr


def compare(path: Path) -> dict[str, object]:
    from sources.models import Publisher
    from sources.ratings.list_files import read_list

    with path.open("rb") as stream:
        theirs = {
            row.pattern: row.score for row in read_list(stream, file_name=path.name, name="").scored
        }
    ours = {each.pattern: each.tier.weight for each in Publisher.objects.select_related("tier")}
    shared = sorted(ours.keys() & theirs.keys())
    # The middle of either scale takes no side.
    sided = [site for site in shared if ours[site] != 1 and theirs[site] != 0.5]
    opposed = [site for site in sided if (ours[site] > 1) != (theirs[site] > 0.5)]
    rank = spearmanr([ours[site] for site in shared], [theirs[site] for site in shared]).statistic
    return {
        "list": path.stem,
        "shared": len(shared),
        "spearman": round(float(rank), 2),
        "sided": len(sided),
        "same_side": round(1 - len(opposed) / len(sided), 3),
        "opposed": opposed,
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="verifact.settings", VERIFACT_HOME=home, DATABASE_URL=""
        )
        django.setup()
        from accounts.commands import migrate_if_needed

        migrate_if_needed()
        for path in sorted(Path(sys.argv[1]).iterdir()):
            print(json.dumps(compare(path)))


if __name__ == "__main__":
    main()
