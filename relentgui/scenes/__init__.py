"""The scenes of the Explore pane, declared without Qt. Each name in `_MODULES` is a module that defines `SCENE`."""

import functools
import importlib

from relentgui.scenes.scene import Scene

__all__ = ["Scene", "scenes"]

_MODULES = (
    "divergence",
    "sampling",
    "two_hypotheses",
    "maximum_entropy",
    "maximum_likelihood",
    "bayes",
    "alternating",
    "families",
)


@functools.cache
def scenes() -> dict[str, Scene]:
    """Every scene by identifier, in the order of the pane."""
    declared = (importlib.import_module(f"{__name__}.{name}").SCENE for name in _MODULES)
    return {scene.id: scene for scene in declared}
