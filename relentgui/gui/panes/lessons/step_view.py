"""The words of a step, and the buttons that move through a lesson. The panel and the stage each have both."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QToolButton, QWidget

from relentgui.gui.panes.lessons.guide import Guide
from relentgui.gui.panes.lessons.question_view import QuestionView
from relentgui.gui.panes.lessons.text_label import TextLabel
from relentgui.gui.widgets import button, column, label, named, row


class StepView(QWidget):
    """A step's question and, once that is answered, its text, what to try, and a link to its erratum."""

    def __init__(self, guide: Guide) -> None:
        super().__init__()
        jobs = guide.workspace.jobs
        self._guide = guide
        self.question = QuestionView(guide)
        self.text = TextLabel(jobs)
        self.attempt = TextLabel(jobs, "warning")
        self.erratum_link = named(QToolButton(), "A note on the source", "Where the source differs from this step.")
        self.erratum_link.setText("A note on the source")
        self.erratum_link.setCheckable(True)
        self.erratum_link.setObjectName("link")
        self.erratum_link.setCursor(Qt.CursorShape.PointingHandCursor)
        self.erratum = TextLabel(jobs, "muted")
        layout = column(self.question, self.text, self.attempt, row(self.erratum_link, None), self.erratum)
        layout.setSpacing(10)
        self.setLayout(layout)
        self.erratum_link.toggled.connect(guide.changed)
        guide.entered.connect(self._fold_erratum)

    def refresh(self) -> None:
        """Show the guide's step."""
        step = self._guide.step
        self.setVisible(step is not None)
        if step is None:
            return
        quoter = self._guide.quoter
        self.question.refresh(step.question, quoter)
        refusal = self._guide.refusal
        texts = {
            self.text: f"This step cannot be computed. {refusal}" if refusal else step.text,
            self.attempt: f"Try it. {step.attempt}" if step.attempt else "",
            self.erratum: step.erratum if self.erratum_link.isChecked() else "",
        }
        for widget, text in texts.items():
            widget.show_pieces([] if self._guide.is_asking else quoter.pieces(text))
        self.erratum_link.setVisible(bool(step.erratum) and not self._guide.is_asking)

    def _fold_erratum(self) -> None:
        self.erratum_link.setChecked(False)


class StepButtons(QWidget):
    """Back, the number of the step, and Next, with the keys of a presenter's clicker."""

    def __init__(self, guide: Guide) -> None:
        super().__init__()
        self._guide = guide
        self.back = button("Back", guide.go_back, "Page Up")
        self.counter = label(role="muted", wrap=False)
        self.next = button("Next", guide.go_on, "Page Down")
        self.setLayout(row(self.back, None, self.counter, None, self.next))
        QShortcut(QKeySequence("PgDown"), self, guide.go_on)
        QShortcut(QKeySequence("PgUp"), self, guide.go_back)

    def refresh(self) -> None:
        """Show where the guide is."""
        guide = self._guide
        count = len(guide.lesson.steps) if guide.lesson else 0
        self.counter.setText(f"{guide.place + 1} of {count}" if count else "")
        self.back.setEnabled(guide.has_earlier)
        if guide.is_asking:
            self.next.setText("Answer")
        else:
            self.next.setText("Next" if guide.has_later else "Finish")
