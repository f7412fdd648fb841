"""What the generator is playing: its texts and their models, kept in step with the document."""

import time
import weakref
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from relentgui.analyses.texts.generate_options import MOST_SAMPLES, Options
from relentgui.analyses.texts.generate_plots import RateCurve, rate_curve
from relentgui.analyses.texts.generated_text import GeneratedText, SourceIndex
from relentgui.analyses.texts.guessing_game import Puzzle, set_puzzle
from relentgui.analyses.texts.text_models import ModelRecipe, TextModel, text_model
from relentgui.errors import Refusal
from relentgui.gui.state.jobs import Jobs, Lane, Task
from relentgui.maths.arrays import Progress
from relentgui.maths.texts.backoff import SmoothedLaw
from relentgui.maths.texts.generation import Law
from relentgui.model.data.texts import Symbolic

T = TypeVar("T")

_DELAY_SECONDS = 0.1
_MOST_KEPT = {"model": MOST_SAMPLES, "puzzle": 1, "index": 1, "rates": 8}


class Player(QObject):
    """The texts that are being generated, and the models that write them.

    Counting is done by workers, and `ready` says that some is done. A change of β or weight needs none.
    `generated_texts` has one, with no caption, or one for each sample of a side-by-side view.
    """

    ready = Signal()

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._caches: dict[str, dict[Hashable, Any]] = {kind: {} for kind in _MOST_KEPT}
        self._pending: dict[str, Hashable] = {}
        self._start_settings: Hashable = None
        self._law_settings: object = None
        self._text: Symbolic | None = None
        self.generated_texts: dict[str, GeneratedText] = {}

    def restart(self) -> None:
        """Begin again at the next `follow`, and try again what was cancelled."""
        self._start_settings = None
        for cache in self._caches.values():
            for key in [key for key, value in cache.items() if isinstance(value, Refusal)]:
                del cache[key]

    def stop(self) -> None:
        """Cancel the work that is under way."""
        for kind in self._pending:
            self._jobs.drop(("generate", kind))
        self._pending.clear()

    def clear(self) -> None:
        """Forget the texts and their models."""
        self.stop()
        self.generated_texts = {}
        self._start_settings = None
        self._text = None
        for cache in self._caches.values():
            cache.clear()

    def take_up(self, text: Symbolic) -> None:
        """Forget all that was made of another text."""
        if text is not self._text:
            self.clear()
            self._text = text

    def follow(self, text: Symbolic, options: Options) -> bool:
        """Write with these settings, and say whether what is written next has changed. They may be refused."""
        variants = options.variants(text)
        models: dict[str, TextModel] = {}
        for caption, each in variants.items():
            if not (model := self.model(each.recipe(text))):
                return False
            models[caption] = model
        start_settings = options.seed, options.prompt, tuple(variants)
        law_settings = [
            (each.recipe(text), each.smoothing, each.beta, each.weight, each.mixture, each.cuts)
            for each in variants.values()
        ]
        if (start_settings, law_settings) == (self._start_settings, self._law_settings):
            return False
        laws = {caption: each.law(models[caption]) for caption, each in variants.items()}
        if start_settings == self._start_settings:
            for caption, law in laws.items():
                self.generated_texts[caption].follow(models[caption], law)
        else:
            self.generated_texts = {
                caption: GeneratedText(models[caption], law, options.seed, options.prompt)
                for caption, law in laws.items()
            }
        self._start_settings = start_settings
        self._law_settings = law_settings
        return True

    def remarks(self) -> list[str]:
        """The first two remarks on what is being written."""
        remarks = [remark for each in self.generated_texts.values() for remark in (each.model.remark, each.remark)]
        return list(dict.fromkeys(filter(None, remarks)))[:2]

    def model(self, recipe: ModelRecipe) -> TextModel | None:
        """The model of a recipe, once it is counted."""
        return self._cached("model", recipe, partial(text_model, recipe), "Counting", "live")

    def puzzle(self, recipe: ModelRecipe, secret: str, passage: int) -> Puzzle | None:
        """What there is to guess, once its model is counted."""
        key = recipe, secret, passage
        return self._cached("puzzle", key, partial(set_puzzle, *key), "Counting", "live")

    def source_index(self, texts: tuple[Symbolic, ...]) -> SourceIndex | None:
        """The index that finds passages copied from the texts of a model, once it is built."""
        return self._cached("index", texts, partial(SourceIndex, texts), "Indexing", "live")

    def rates(self) -> RateCurve | None:
        """The entropy rate against β of the law being played, once it is known."""
        generated = self.generated_texts[""]
        law = generated.walk.law
        smoothing = law.smoothing if isinstance(law, SmoothedLaw) else 0.0
        # A weak reference, so that a curve does not keep its model alive.
        key = weakref.ref(generated.model), smoothing, law.weight, law.multiplicative, law.cuts
        return self._cached("rates", key, partial(_rates_after_delay, law, len(generated.model.codes)), "", "front")

    def _cached(self, kind: str, key: Hashable, work: Callable[[Progress], T], title: str, lane: Lane) -> T | None:
        """What `work` made, or None while it is being made. Its refusal is raised here."""
        cache = self._caches[kind]
        if key in cache:
            # Putting it back marks it as the most recently used.
            cached = cache.pop(key)
            cache[key] = cached
            if isinstance(cached, Refusal):
                raise Refusal(str(cached), cached.field)
            return cached
        if self._pending.get(kind) != key:
            self._pending[kind] = key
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
        cache = self._caches[kind]
        cache[key] = value
        del self._pending[kind]
        for old in list(cache)[: -_MOST_KEPT[kind]]:
            del cache[old]
        self.ready.emit()


def _rates_after_delay(law: Law | SmoothedLaw, symbols: int, progress: Progress) -> RateCurve:
    """A moving slider cancels this as it waits, and so has the processor to itself."""
    time.sleep(_DELAY_SECONDS)
    return rate_curve(law, symbols, progress)


def _perform(work: Callable[[Progress], T], task: Task) -> T:
    return work(task.progress)
