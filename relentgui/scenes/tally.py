"""A live tally: the throws of a class, or simulated ones, as a point that wanders toward the model."""

from dataclasses import dataclass

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.distributions.tally import running_shares, simulated_throws
from relentgui.maths.information import simplex
from relentgui.maths.information.divergence import entropy, relative_entropy_terms
from relentgui.model.data.datasets import one_way
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.options import (
    AvailableData,
    Choice,
    IntegerOption,
    OptionSet,
    TextOption,
    Vector,
    seed_option,
    uniform,
)
from relentgui.model.report.blocks import Offer, Value
from relentgui.model.report.palette import Ink
from relentgui.model.report.paper import ScreenText
from relentgui.model.report.plots import Line, Plot, Scale
from relentgui.scenes.scene import Action, Picture, Readout, Scene
from relentgui.scenes.state import SceneState, entries, simplex_view
from relentgui.scenes.views import Changes, View
from relentgui.scenes.views.bars import BarChart
from relentgui.scenes.views.segment import Segment

_MOST_THROWS = 10_000
_FRAMES = (*range(21), *range(22, 60, 2), *range(60, 200, 10), *range(200, 1001, 50))


@dataclass(frozen=True)
class _Game:
    """What is thrown: its outcomes, the key of each, and the corner of the simplex that each counts toward."""

    title: str
    labels: tuple[str, ...]
    keys: str
    corners: tuple[str, ...]
    corner_of: tuple[int, ...]


_HANDS = ("Rock", "Paper", "Scissors")
_GAMES = {
    "die": _Game("A die", tuple("123456"), "123456", ("1 or 2", "3 or 4", "5 or 6"), (0, 0, 1, 1, 2, 2)),
    "coin": _Game("A coin", ("Heads", "Tails"), "HT", ("Heads", "Tails"), (0, 1)),
    "hands": _Game("Rock, paper, scissors", _HANDS, "123", _HANDS, (0, 1, 2)),
}


@dataclass(eq=False)
class _GameModel(Vector):
    """A probability for each outcome of one game."""

    game: str = ""

    def categories(self, available: AvailableData) -> tuple[str, ...]:
        return _GAMES[self.game].labels


def _model_option(game: str) -> _GameModel:
    text = "The law that is expected, and that simulated throws come from. It is divided by its sum."
    return _GameModel("Model g", uniform, game, help=text, distribution=True, when={"game": (game,)}, term="model")


def _throws_option(game: str) -> TextOption:
    text = f"The throws so far, one character each, from {', '.join(_GAMES[game].keys)}. A slip can be corrected here."
    return TextOption("Throws", help=text, when={"game": (game,), "source": ("keys",)})


class Options(OptionSet, prefix="scene-tally"):
    """What is thrown, and by whom. Each game keeps its own throws and its own model."""

    game = Choice("Throw", {key: game.title for key, game in _GAMES.items()}, help="What is thrown.")
    source = Choice(
        "Thrown by",
        {"keys": "The class", "simulated": "The computer"},
        help="Press a key for each real throw, or roll simulated ones from the model.",
    )
    view = Choice("View", {"simplex": "Simplex", "bars": "Bars"}, help="How the shares are drawn.")
    rolls = IntegerOption[int](
        "Rolls", 0, 0, _MOST_THROWS, slider=(0, 1000), help="The simulated throws.", when={"source": ("simulated",)}
    )
    die_throws = _throws_option("die")
    coin_throws = _throws_option("coin")
    hands_throws = _throws_option("hands")
    die_model = _model_option("die")
    coin_model = _model_option("coin")
    hands_model = _model_option("hands")
    seed = seed_option()


def draw(state: SceneState) -> Picture:
    """The model, the shares so far, and the way that they came."""
    options = state.options
    assert isinstance(options, Options)
    game = _GAMES[options.game]
    model: Floats = vars(options)[f"{options.game}_model"]
    is_simulated = options.source == "simulated"
    if is_simulated:
        throws = simulated_throws(model, options.rolls, np.random.default_rng(options.seed))
        actions = _rolling_actions(state, options.rolls)
        line = "Roll, and the shares close in on the model that the throws come from."
    else:
        name = f"{options.game}_throws"
        throws = _typed_throws(vars(options)[name], game, name)
        actions = _counting_actions(state, game, throws, name)
        request = f"Press {', '.join(game.keys[:-1])} or {game.keys[-1]} for each throw, and watch the shares move."
        line = ScreenText(request, "The shares move with each throw that is counted.")
    path = running_shares(throws, len(game.labels))
    divergences = np.maximum(relative_entropy_terms(path, model).sum(axis=1), 0.0)
    counts = np.bincount(throws, minlength=len(game.labels))
    readout = _readout(counts, path, divergences)
    table = one_way("Simulated tally" if is_simulated else "Tally", counts.astype(float), game.labels, "Throw")
    return Picture(
        line,
        _draw_view(state, options, path, model),
        game.title,
        readout.figures,
        readout.values,
        _divergence_plot(divergences, model),
        frames=_FRAMES if is_simulated else (),
        frame=len(throws),
        actions=actions,
        offer=Offer("Add the tally as a table", table) if len(throws) else None,
    )


def _typed_throws(text: str, game: _Game, option: str) -> Ints:
    keys = [key for key in text.upper() if key not in " ,;"]
    if strays := [key for key in keys if key not in game.keys]:
        raise Refusal(f"Throws: “{strays[0]}” is not one of {', '.join(game.keys)}.", option)
    if len(keys) > _MOST_THROWS:
        raise Refusal(f"Throws: A tally holds at most {_MOST_THROWS:,} throws.", option)
    return np.array([game.keys.index(key) for key in keys], dtype=np.int64)


def _counting_actions(state: SceneState, game: _Game, throws: Ints, option: str) -> list[Action]:
    so_far = "".join(game.keys[throw] for throw in throws.tolist())
    pairs = zip(game.labels, game.keys, strict=True)
    counting = [
        Action(_keyed(label, key), key, state.change(option, (so_far + key)[:_MOST_THROWS])) for label, key in pairs
    ]
    return [
        *counting,
        Action("Take back", "Backspace", state.change(option, so_far[:-1] or None)),
        Action("Start again", "Shift+Backspace", state.change(option, None)),
    ]


def _keyed(label: str, key: str) -> str:
    return label if label == key else f"{label} ({key})"


def _rolling_actions(state: SceneState, rolls: int) -> list[Action]:
    def roll(more: int, key: str) -> Action:
        return Action(f"Roll {more}", key, state.change("rolls", str(min(rolls + more, _MOST_THROWS))))

    return [roll(1, "1"), roll(10, "2"), roll(100, "3")]


def _draw_view(state: SceneState, options: Options, path: Floats, model: Floats) -> View:
    game = _GAMES[options.game]
    view: View
    if options.view == "bars":
        view = BarChart(game.labels)
        corner_of = np.arange(len(game.labels))
    else:
        view = simplex_view(game.corners, 0, 0)
        corner_of = np.array(game.corner_of)
    points = path @ np.eye(view.size)[corner_of]

    def move_model(shares: Floats) -> Changes:
        moved = simplex.with_totals(model, corner_of, shares)
        return state.change(f"{options.game}_model", entries(game.labels, moved))

    if isinstance(view, Segment):
        _draw_timeline(view, points)
    elif len(points) > 1:
        view.path(points, Ink.DATA, "The way so far", width=1.3)
    view.handle("model", simplex.group_totals(model, corner_of), "model g", Ink.MODEL, move_model)
    if len(points):
        view.dot(points[-1], "data f", Ink.DATA)
    return view


def _draw_timeline(view: Segment, points: Floats) -> None:
    """On a segment the path would lie on itself, so the earlier shares rise above it."""
    view.height("Throws ago", max(10.0, 1.05 * len(points)), information=False)
    if len(points) > 1:
        ages = np.arange(len(points))[::-1]
        view.marks.append(Line(points[:, 0], ages, width=1.6, label="The way so far"))


def _readout(counts: Ints, path: Floats, divergences: Floats) -> Readout:
    figures = [
        Value("Throws n", Number(len(path), Unit.COUNT), term="sample_size"),
        Value("Counts", ", ".join(map(str, counts.tolist())), "How often each outcome has come, in their order."),
    ]
    values: dict[str, object] = {"n": len(path), "counts": counts}
    if len(path):
        k = float(divergences[-1])
        amount = entropy(path[-1])
        figures.append(Value("K(f‖g)", nats(k), term="relative_entropy"))
        figures.append(Value("H(f)", nats(amount), term="entropy"))
        values |= {"data": path[-1], "k": k, "entropy": amount}
    return Readout(figures, values)


def _divergence_plot(divergences: Floats, model: Floats) -> Plot | None:
    """If the model is true, 2nK is about its degrees of freedom."""
    if np.isfinite(divergences).sum() < 2:
        return None
    n = np.arange(1, len(divergences) + 1)
    usual = Line(n, (np.count_nonzero(model) - 1) / (2 * n), "dashed", 1.5, ink=Ink.MODEL, label="Usual under g")
    across = Scale("Throws", logarithmic=len(n) > 50, whole=len(n) <= 50)
    return Plot("K as the throws come", across, Scale("K(f‖g)", information=True), (usual, Line(n, divergences)))


SCENE = Scene(
    title="Tally",
    summary="Press a key for each throw of the class, or roll simulated dice, and watch the point move.",
    options=Options,
    draw=draw,
    played="rolls",
    of_table=False,
    takes=None,
    selection=None,
)
