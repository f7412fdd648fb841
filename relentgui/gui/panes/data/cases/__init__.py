"""The rows and variables of a file of cases, and the means to edit them."""

from collections.abc import Callable, Sequence

from relentgui.model.data.steps import Step

Edit = Callable[[str, Sequence[Step]], bool]
"""Carries out steps as one step of undo with this title, and says whether they could be made."""
