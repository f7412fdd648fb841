"""The page of the lesson editor that chooses what the stage shows of a step."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QComboBox, QWidget

from relentgui.errors import Refusal
from relentgui.gui.panes.lessons.author import Author
from relentgui.gui.panes.lessons.fields import CheckList, LineField, NumberButton
from relentgui.gui.panes.lessons.guide import Guide
from relentgui.gui.state.selections import can_resolve_now
from relentgui.gui.widgets import button, column, label, named, panel, row
from relentgui.model.options import Option
from relentgui.model.project.lesson import StageNumber, Step
from relentgui.model.report.blocks import pictures_of
from relentgui.model.report.shape import MOST_FIGURES


class StageForm(QWidget):
    """The picture, the numbers and the controls of a step."""

    def __init__(self, guide: Guide, author: Author) -> None:
        super().__init__()
        self._guide = guide
        self._author = author
        self._numbers: tuple[StageNumber, ...] = ()
        self.picture = named(QComboBox(), "Picture")
        self.picture.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.add_number = NumberButton(guide, "Add a number", self._add_number)
        self._usual_numbers = label("With none chosen, the result’s first figures are shown.", "muted")
        self.labels = [LineField("Label", partial(self._relabel, place)) for place in range(MOST_FIGURES)]
        self._values = [label(wrap=False) for _ in self.labels]
        self._rows = [
            panel(row(self.labels[place], self._values[place], button("Remove", partial(self._remove_number, place))))
            for place in range(MOST_FIGURES)
        ]
        self.controls = CheckList("Controls to offer", lambda names: author.change_step(controls=tuple(names)))
        layout = column(label("Picture"), self.picture, row(label("Numbers"), None, self.add_number), margin=6)
        for widget in (self._usual_numbers, *self._rows, label("Controls to offer"), self.controls):
            layout.addWidget(widget)
        layout.addStretch(1)
        self.setLayout(layout)
        self.picture.activated.connect(self._choose_picture)

    def show_step(self, step: Step) -> None:
        """Show the step's choices, among those that its result offers."""
        quoter = self._guide.quoter
        report = quoter.reports.get("")
        titles = [plot.in_unit(quoter.unit).title for plot in pictures_of(report)] if report else []
        if titles != [self.picture.itemText(place) for place in range(self.picture.count())]:
            self.picture.clear()
            self.picture.addItems(titles)
        self.picture.setCurrentIndex(step.picture if step.picture < len(titles) else 0)
        self._numbers = step.numbers
        self._usual_numbers.setVisible(not step.numbers)
        self.add_number.setEnabled(len(step.numbers) < MOST_FIGURES)
        for place, line in enumerate(self._rows):
            line.setVisible(place < len(step.numbers))
        for number, field, value in zip(step.numbers, self.labels, self._values, strict=False):
            field.show_text(number.label)
            value.setText(quoter.plain(number.text))
        options = sorted(self._options_that_matter(step), key=lambda option: option.minor)
        self.controls.show_items({option.name: option.label for option in options}, step.controls)

    def _options_that_matter(self, step: Step) -> list[Option[Any]]:
        """Those that the pane's form shows for this step, and any that are ticked already."""
        request = self._guide.requests.get("")
        shown: list[Option[Any]] = []
        if request and can_resolve_now(request):
            with suppress(Refusal):
                shown = request.shown_options()
        return [each for each in step.shown.analysis.options.declared if each in shown or each.name in step.controls]

    def _choose_picture(self, place: int) -> None:
        self._author.change_step(picture=place)

    def _add_number(self, name: str, quotation: str) -> None:
        self._author.change_step(numbers=(*self._numbers, StageNumber(name, quotation)))

    def _relabel(self, place: int, gesture: object, text: str) -> None:
        numbers = list(self._numbers)
        numbers[place] = replace(numbers[place], label=text)
        self._author.change_step(gesture, numbers=tuple(numbers))

    def _remove_number(self, place: int) -> None:
        self._author.change_step(numbers=(*self._numbers[:place], *self._numbers[place + 1 :]))
