"""Totals of all that was paid. A simulation keeps these, and no ledger."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

WAYS = ("from_bank", "to_bank", "between")
FROM_BANK, TO_BANK, BETWEEN = range(len(WAYS))

Flows = dict[str, defaultdict[str, list[int]]]  # By asset, by reason, and by way.
Flow = tuple[str, str, str]  # Reason, asset and way.


def no_flows(assets: Iterable[str]) -> Flows:
    return {asset: defaultdict([0, 0, 0].copy) for asset in assets}


def each_flow(flows: Flows) -> Iterator[tuple[Flow, int]]:
    for asset, by_reason in flows.items():
        for reason, amounts in by_reason.items():
            for way, amount in zip(WAYS, amounts, strict=True):
                if amount:
                    yield (reason, asset, way), amount
