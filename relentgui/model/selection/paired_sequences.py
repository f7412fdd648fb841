"""Two variables of states that were recorded at the same times."""

import copy
from dataclasses import dataclass, fields, replace

from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools
from relentgui.model.data.cases import Cases
from relentgui.model.data.texts import Text
from relentgui.model.selection.base import Selected
from relentgui.model.selection.candidates import can_be_categories
from relentgui.model.selection.sequences import Sequences
from relentgui.model.selection.variable_options import RoleOption


@dataclass(frozen=True, eq=False, kw_only=True)
class PairedText(Text):
    """A text with a `partner` that has a symbol for each of its own."""

    partner: Text


class PairedSequences(Sequences, prefix=""):
    """Sequences, with a second variable in step with the first. A row that lacks either is a break in both."""

    partner = RoleOption("Second states", can_be_categories, help="A second variable of states, in the same rows.")

    def meets_filter(self, cases: Cases) -> Bools:
        kept = super().meets_filter(cases)
        if self.partner is None:
            return kept
        return kept & self.partner.is_present() & self.states[0].is_present()

    def of_cases(self, cases: Cases) -> Selected:
        selected = super().of_cases(cases)
        if self.partner is None:
            return selected
        if len(self.states) > 1:
            raise Refusal("A second variable goes with just one variable of states.", "partner")
        if self.collapse_repeats:
            raise Refusal("Collapsing repeats would put the two variables out of step.", "collapse_repeats")
        swapped = copy.copy(self)
        vars(swapped).update(states=(self.partner,), partner=self.states[0])
        partner = Sequences.of_cases(swapped, cases).dataset
        assert isinstance(partner, Text)
        own = {member.name: getattr(selected.dataset, member.name) for member in fields(Text)}
        own["name"] = self.states[0].title
        return replace(selected, dataset=PairedText(**own, partner=replace(partner, name=self.partner.title)))
