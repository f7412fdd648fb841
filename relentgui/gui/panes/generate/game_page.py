"""The page on which a class plays Shannon's guessing game."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QToolButton

from relentgui.analyses.sequences.wording import gram_label
from relentgui.analyses.texts import guessing_game
from relentgui.analyses.texts.generate_options import Options
from relentgui.analyses.texts.guessing_game import Game
from relentgui.analyses.texts.text_models import TextModel
from relentgui.gui.panes.generate.page import Page
from relentgui.gui.panes.generate.player import Player
from relentgui.gui.results.plots.view import PlotView
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import Flow, button, column, discard, label, literal, named, panel, row, scrolling, set_role
from relentgui.gui.widgets.theme import appearance
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.numbers import render

_NEXT_PLACE = "_"


class GamePage(Page):
    """The passage as far as it is guessed, a key for each symbol, and the bounds of the class and of the model."""

    def __init__(self, workspace: Workspace, player: Player) -> None:
        super().__init__(workspace, player)
        self._options: Options | None = None
        self._model: TextModel | None = None
        self._gesture = object()
        self.secret = QLineEdit(placeholderText="Type a secret sentence", echoMode=QLineEdit.EchoMode.Password)
        named(self.secret, "Secret sentence", Options.secret.help)
        self.new_passage = button("New passage", self._next_passage, "Hide another passage of the text.")
        self.again = button("Start again", self._start_again, "Forget the guesses.")
        self.revealed = label(role="verdict")
        self.revealed.setMinimumWidth(1)
        self.status = label(role="muted")
        self.guess = named(QLineEdit(placeholderText="Type a guess"), "Guess", "Each key that you press is a guess.")
        for field in (self.secret, self.guess):
            set_role(field, "outlined")
        self.keys: dict[str, QToolButton] = {}
        self._keyboard = Flow(2, 2)
        self.conclusion = label(role="heading")
        self.plot = PlotView()
        self.plot.setMinimumHeight(220)
        guessing = row(self.guess, self.status)
        guessing.setStretch(1, 1)
        content = column(self.revealed, guessing, self._keyboard, self.conclusion)
        content.setSpacing(10)
        content.addWidget(self.plot, 1)
        self._board = scrolling(panel(content, "paper"), "The game")
        self.body.setLayout(column(self._board))
        layout = column(row(self.new_passage, self.again, self.secret), self.body, None)
        layout.setStretch(1, 1000)
        self.setLayout(layout)
        self.secret.textEdited.connect(self._type_secret)
        self.secret.editingFinished.connect(self._end_gesture)
        self.secret.returnPressed.connect(self.guess.setFocus)
        self.guess.textEdited.connect(self._type_guess)

    def refresh(self, text: Symbolic, options: Options) -> None:
        self._options = options
        if self.secret.text() != options.secret:
            self.secret.setText(options.secret)
        self.new_passage.setEnabled(isinstance(text, Text))
        self.again.setEnabled(bool(options.guesses))
        puzzle = self.player.puzzle(options.recipe(text), options.secret, options.passage)
        if puzzle is not None:
            self._model = puzzle.model
            self._show(guessing_game.replay(puzzle, options.guesses, options.scoring_smoothing), puzzle.model)

    def halt(self) -> None:
        self._board.hide()

    def _show(self, game: Game, model: TextModel) -> None:
        unit = self.document.project.unit
        pieces = game.revealed if game.is_over else (*game.revealed, _NEXT_PLACE)
        self.revealed.setText(game.separator.join(pieces))
        self.status.setText(_status(game))
        self.guess.setEnabled(not game.is_over)
        self.guess.setVisible(not game.separator)
        if set(self.keys) != set(model.codes):
            self._build_keys(model)
        for symbol, key in self.keys.items():
            key.setEnabled(not game.is_over and symbol not in game.wrong)
        self.conclusion.setText(render(guessing_game.conclusion(game), unit))
        self.plot.show_plot(guessing_game.bounds_plot(game), unit)
        self._board.show()

    def _build_keys(self, model: TextModel) -> None:
        for key in self.keys.values():
            discard(key)
        self.keys = {}
        for symbol in sorted(model.codes):
            name = gram_label([symbol], model.separator)
            key = named(QToolButton(), f"Guess {name}")
            key.setText(literal(name))
            key.setMinimumSize(appearance().scaled(28), appearance().scaled(28))
            key.clicked.connect(partial(self._guess, symbol))
            self._keyboard.addWidget(key)
            self.keys[symbol] = key

    def _type_guess(self, typed: str) -> None:
        self.guess.clear()
        for symbol in self._model.read(typed) if self._model else ():
            self._guess(symbol)

    def _guess(self, symbol: str, *_: object) -> None:
        if self._options and self._model and symbol in self.keys and self.keys[symbol].isEnabled():
            guesses = guessing_game.with_guess(self._options.guesses, symbol, self._model.separator)
            self.store("Guess", {"guesses": guesses})

    def _type_secret(self, secret: str) -> None:
        self.store("Change Secret", {"secret": secret or None, "guesses": None}, self._gesture)

    def _end_gesture(self) -> None:
        self._gesture = object()

    def _next_passage(self) -> None:
        if self._options:
            self.store("New passage", {"passage": str(self._options.passage + 1), "secret": None, "guesses": None})

    def _start_again(self) -> None:
        self.store("Start again", {"guesses": None})


def _status(game: Game) -> str:
    if game.is_over:
        return "The whole passage is guessed."
    if game.wrong:
        tried = " ".join(gram_label([symbol], game.separator) for symbol in game.wrong)
        return f"Wrong so far: {tried}"
    if not game.revealed:
        return "What comes first?"
    return f"Right, at guess {game.class_guesses[-1]}. The model was right at guess {game.model_guesses[-1]}."
