"""One module an analysis. A module here that defines `ANALYSIS` is found, listed and tested with no other step."""

import functools
import importlib
import pkgutil

from relentgui.model.analysis import Analysis


@functools.cache
def catalogue() -> dict[str, Analysis]:
    """Every analysis by identifier, in the order of lists."""
    modules = [importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)]
    declared: list[Analysis] = [module.ANALYSIS for module in modules if hasattr(module, "ANALYSIS")]
    return {analysis.id: analysis for analysis in sorted(declared, key=lambda analysis: analysis.rank)}
