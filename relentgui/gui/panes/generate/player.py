"""What the generator is playing: its performances, kept in step with the document."""

import time
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from relentgui.analyses.texts import generate
from relentgui.analyses.texts.text_models import GeneratedText, SourceIndex, TextModel, voice
from relentgui.errors import Refusal
from relentgui.gui.state.jobs import Jobs, Lane, Task
from relentgui.maths.arrays import Floats, Progress
from relentgui.maths.texts.generation import Law, entropy_rates
from relentgui.model.analysis import Request
from relentgui.model.data.texts import Symbolic

T = TypeVar("T")

_SECONDS_OF_REST = 0.1
_MOST_KEPT = {"voice": generate.MOST_SAMPLES, "originals": 1, "rates": 8}


class Player(QObject):
    """Counting is done by workers, and `ready` says that some is done. A change of β or weight needs none.

    `performances` has one, with no caption, or one for each sample of a side-by-side view.
    """

    ready = Signal()

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._made: dict[str, dict[Hashable, Any]] = {kind: {} for kind in _MOST_KEPT}
        self._asked: dict[str, Hashable] = {}
        self._begun: Hashable = None
        self._tuned: object = None
        self._texts: tuple[Symbolic, ...] = ()
        self.performances: dict[str, GeneratedText] = {}
        self.options: generate.Options | None = None
        self.refusal: Refusal | None = None

    def restart(self) -> None:
        """Begin again at the next `follow`, and try again what was cancelled."""
        self._begun = None
        for made in self._made.values():
            for key in [key for key, value in made.items() if isinstance(value, Refusal)]:
                del made[key]

    def stop(self) -> None:
        for kind in self._asked:
            self._jobs.drop(("generate", kind))
        self._asked.clear()

    def clear(self) -> None:
        self.stop()
        self.performances, self._begun, self._texts = {}, None, ()
        for made in self._made.values():
            made.clear()

    def follow(self, request: Request) -> bool:
        """Take up the settings of a request, and say whether what is written next has changed."""
        text = request.available.dataset
        assert isinstance(text, Symbolic)
        if self._texts[:1] != (text,):
            self.clear()
            self._texts = (text,)
        self.refusal = None
        try:
            self.options = options = generate.Options(request.stored, request.available)
            self._texts = options.texts(text)
            return self._follow(options, options.variants(text))
        except Refusal as refusal:
            self.refusal = Refusal(str(refusal), refusal.field)
            return False

    def _follow(self, options: generate.Options, variants: dict[str, generate.Options]) -> bool:
        speakers: dict[str, TextModel] = {}
        for caption, each in variants.items():
            key = self._texts, each.order
            if not (speaker := self._need("voice", key, partial(voice, *key), "Counting", "live")):
                return False
            speakers[caption] = speaker
        begun = options.seed, options.prompt, tuple(variants)
        tuned = self._texts, [(each.order, each.beta, each.weight, each.mixture) for each in variants.values()]
        if (begun, tuned) == (self._begun, self._tuned):
            return False
        laws = {caption: each.law(speakers[caption]) for caption, each in variants.items()}
        if begun == self._begun:
            for caption, law in laws.items():
                self.performances[caption].follow(speakers[caption], law)
        else:
            self.performances = {c: GeneratedText(speakers[c], laws[c], options.seed, options.prompt) for c in laws}
        self._begun, self._tuned = begun, tuned
        return True

    def originals(self) -> SourceIndex | None:
        return self._need("originals", self._texts, partial(SourceIndex, self._texts), "Indexing", "live")

    def rates(self) -> Floats | None:
        """The entropy rate at `generate.BETAS` of the law being played, once it is known."""
        law, speaker = self.performances[""].walk.law, self.performances[""].voice
        if len(law.chains.matrix.grams) > generate.MOST_PLOTTED:
            raise Refusal(f"not plotted for more than {generate.MOST_PLOTTED:,} grams")
        key = speaker.texts, law.chains.order, law.weight, law.needs_both
        return self._need("rates", key, partial(_rates_at_rest, law), "", "front")

    def _need(self, kind: str, key: Hashable, work: Callable[[Progress], T], title: str, lane: Lane) -> T | None:
        """What `work` made, or None while it is being made. Its refusal is raised here."""
        made = self._made[kind]
        if key in made:
            made[key] = found = made.pop(key)
            if isinstance(found, Refusal):
                raise Refusal(str(found), found.field)
            return found
        if self._asked.get(kind) != key:
            self._asked[kind] = key
            keep = partial(self._keep, kind, key)
            self._jobs.submit(
                ("generate", kind),
                partial(_perform, work),
                keep,
                title=title,
                lane=lane,
                failed=lambda error: keep(Refusal(str(error), getattr(error, "field", None))),
                cancelled=lambda: keep(Refusal("Cancelled. Press Restart to try again.")),
            )
        return None

    def _keep(self, kind: str, key: Hashable, value: object) -> None:
        made = self._made[kind]
        made[key] = value
        del self._asked[kind]
        for old in list(made)[: -_MOST_KEPT[kind]]:
            del made[old]
        self.ready.emit()


def _rates_at_rest(law: Law, progress: Progress) -> Floats:
    """A moving slider cancels this as it waits, and so has the processor to itself."""
    time.sleep(_SECONDS_OF_REST)
    return entropy_rates(law, generate.BETAS, progress)


def _perform(work: Callable[[Progress], T], task: Task) -> T:
    return work(task.progress)
