"""The scenes of the Explore pane, declared without Qt."""

from relentgui.scenes import (
    alternating,
    bayes,
    channel,
    divergence,
    families,
    maximum_entropy,
    maximum_likelihood,
    sampling,
    tally,
    two_hypotheses,
)
from relentgui.scenes.scene import Scene

__all__ = ["Scene", "scenes"]

_SCENES = (
    divergence.SCENE,
    tally.SCENE,
    sampling.SCENE,
    two_hypotheses.SCENE,
    maximum_entropy.SCENE,
    maximum_likelihood.SCENE,
    bayes.SCENE,
    alternating.SCENE,
    channel.SCENE,
    families.SCENE,
)


def scenes() -> dict[str, Scene]:
    """Every scene by identifier, in the order of the pane."""
    return {scene.id: scene for scene in _SCENES}
