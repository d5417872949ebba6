"""The laboratory. Each name is loaded on first use, so importing this loads neither pandas nor NumPy."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardlab.analysis.budget import federal_budget as federal_budget
    from boardlab.analysis.budget import federal_outlays_2025 as federal_outlays_2025
    from boardlab.analysis.budget import federal_revenue_2025 as federal_revenue_2025
    from boardlab.analysis.comparison import Comparison as Comparison
    from boardlab.analysis.comparison import compare as compare
    from boardlab.analysis.hindsight import review as review
    from boardlab.analysis.inequality import gini as gini
    from boardlab.analysis.inequality import lorenz as lorenz
    from boardlab.analysis.intervals import Estimate as Estimate
    from boardlab.analysis.intervals import estimate as estimate
    from boardlab.analysis.network import payment_network as payment_network
    from boardlab.analysis.power import banzhaf as banzhaf
    from boardlab.analysis.power import shapley_shubik as shapley_shubik
    from boardlab.analysis.prospects import odds as odds
    from boardlab.analysis.simulation import Simulation as Simulation
    from boardlab.analysis.simulation import simulate as simulate
    from boardlab.analysis.taxes import US_2025_SINGLE as US_2025_SINGLE
    from boardlab.analysis.taxes import US_2025_SOURCE as US_2025_SOURCE
    from boardlab.analysis.taxes import US_2025_STANDARD_DEDUCTION as US_2025_STANDARD_DEDUCTION
    from boardlab.analysis.taxes import average_rate as average_rate
    from boardlab.analysis.taxes import marginal_rate as marginal_rate
    from boardlab.analysis.taxes import tax_owed as tax_owed
    from boardlab.analysis.voting import Tally as Tally
    from boardlab.analysis.voting import tally as tally
    from boardlab.analysis.walks import expected_moves as expected_moves
    from boardlab.analysis.walks import landing_odds as landing_odds

# No name may also be that of a module here: importing the module would hide it.
_MODULE_OF = {
    "federal_budget": "budget",
    "federal_outlays_2025": "budget",
    "federal_revenue_2025": "budget",
    "Simulation": "simulation",
    "simulate": "simulation",
    "Comparison": "comparison",
    "compare": "comparison",
    "Estimate": "intervals",
    "estimate": "intervals",
    "odds": "prospects",
    "review": "hindsight",
    "payment_network": "network",
    "gini": "inequality",
    "lorenz": "inequality",
    "banzhaf": "power",
    "shapley_shubik": "power",
    "US_2025_SINGLE": "taxes",
    "US_2025_SOURCE": "taxes",
    "US_2025_STANDARD_DEDUCTION": "taxes",
    "average_rate": "taxes",
    "marginal_rate": "taxes",
    "tax_owed": "taxes",
    "Tally": "voting",
    "tally": "voting",
    "expected_moves": "walks",
    "landing_odds": "walks",
}

if not TYPE_CHECKING:  # Hidden from type checkers, so that they still catch a misspelt name.
    __all__ = list(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)

    def __dir__() -> list[str]:
        return sorted(_MODULE_OF)
