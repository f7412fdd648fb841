"""The model, its rival and the hypotheses: options that several analyses and scenes share."""

from typing import Any

from relentgui.model.options.per_category import Vector, Vectors

_TAKE_EXAMPLE = "Use the example"
"""The preset that makes a default the user's own. Data are not judged against a rival that nobody gave."""


def uniform(size: int | None) -> str:
    """The default of a model: equal shares, over two categories where there is no table."""
    return ",".join("1" for _ in range(size or 2))


def loaded(size: int | None) -> str:
    """The default of a rival: a coin of 7 to 3, or a die whose last face is twice as likely as each other one."""
    if size is None or size == 2:
        return "7,3"
    return ",".join(["1"] * (size - 1) + ["2"])


def _distant(size: int | None) -> str:
    """On a triangle or a tetrahedron, a rival far enough from equal shares for the paths between them to part."""
    return {3: "1,3,12", 4: "1,2,4,12"}.get(size or 0) or loaded(size)


def _fair_and_loaded(size: int | None) -> list[str]:
    return [uniform(size), loaded(size)]


def model_option(label: str = "Model", **settings: Any) -> Vector:
    """The model of a table. Every analysis and scene that declares it shows the same one."""
    text = "One probability a category. They are divided by their sum, so 9,3,3,1 will do."
    return Vector(
        label, uniform, **{"help": text, "shared": "model", "term": "model", "distribution": True, **settings}
    )


def rival_option(label: str = "Rival", **settings: Any) -> Vector:
    """A second model, shared as the first is."""
    text = "The model to tell apart from the first: one probability a category, divided by their sum."
    settings = {"help": text, "shared": "rival", "term": "rival", "distribution": True, **settings}
    return Vector(label, _distant, **{"presets": {_TAKE_EXAMPLE: _distant}, **settings})


def hypotheses_option(label: str = "Hypotheses", **settings: Any) -> Vectors:
    """The simple hypotheses of Bayesian selection, shared as the model is."""
    text = "Each hypothesis gives one probability a category. They are divided by their sum."
    settings = {"help": text, "shared": "hypotheses", "heading": "H", "distribution": True, **settings}
    return Vectors(label, _fair_and_loaded, **{"presets": {_TAKE_EXAMPLE: _fair_and_loaded}, **settings})
