"""The flags that choose how a claim is checked."""

from argparse import ArgumentParser
from typing import Any

from claims.methods import METHOD_NAMES
from claims.options import MAX_CLAIMS, MAX_RESULTS, CheckOptions
from claims.types import Depth, MethodOptions

# The API's quick mode checks 3; someone at a terminal will wait for more.
DEFAULT_CLAIMS = 10


def add_check_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("how to check")
    group.add_argument("--method", choices=METHOD_NAMES, default="default")
    group.add_argument(
        "--depth",
        choices=[depth.value for depth in Depth],
        help="fast never uses the large model; thorough always does",
    )
    group.add_argument("--reasoner", default="", help="the trained reasoner that decides")
    group.add_argument(
        "--investigate",
        action="store_true",
        help="keep looking for what is still open, for up to 10 steps",
    )
    group.add_argument(
        "--max-results",
        type=int,
        default=CheckOptions.max_results,
        metavar="N",
        help=f"search results taken for each query (1 to {MAX_RESULTS})",
    )
    group.add_argument(
        "--max-claims",
        type=int,
        default=DEFAULT_CLAIMS,
        metavar="N",
        help=f"claims checked in a text (1 to {MAX_CLAIMS})",
    )
    group.add_argument(
        "--allow-domain",
        action="append",
        default=[],
        metavar="DOMAIN",
        help="use only these sites, or a preset (vietnam, sweden); may be repeated",
    )
    group.add_argument(
        "--block-domain",
        action="append",
        default=[],
        metavar="DOMAIN",
        help="never use these sites; may be repeated",
    )


def check_options(flags: dict[str, Any]) -> CheckOptions:
    return CheckOptions(
        method=MethodOptions(
            flags["method"], Depth(flags["depth"] or Depth.AUTO), flags["reasoner"]
        ),
        max_results=flags["max_results"],
        max_claims=flags["max_claims"],
        allow_domains=tuple(flags["allow_domain"]),
        block_domains=tuple(flags["block_domain"]),
        investigate=flags["investigate"],
    )
