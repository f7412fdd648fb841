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

_DELAY_SECONDS = 0.1
_MOST_KEPT = {"voice": generate.MOST_SAMPLES, "originals": 1, "rates": 8}


class Player(QObject):
    """The texts that are being generated, and the models that write them.

    Counting is done by workers, and `ready` says that some is done. A change of β or weight needs none.
    `performances` has one, with no caption, or one for each sample of a side-by-side view.
    """

    ready = Signal()

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._caches: dict[str, dict[Hashable, Any]] = {kind: {} for kind in _MOST_KEPT}
        self._pending: dict[str, Hashable] = {}
        self._start_settings: Hashable = None
        self._model_settings: object = None
        self._texts: tuple[Symbolic, ...] = ()
        self.performances: dict[str, GeneratedText] = {}
        self.options: generate.Options | None = None
        self.refusal: Refusal | None = None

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
        self.performances = {}
        self._start_settings = None
        self._texts = ()
        for cache in self._caches.values():
            cache.clear()

    def follow(self, request: Request) -> bool:
        """Take up the settings of a request, and say whether what is written next has changed."""
        text = request.available.dataset
        assert isinstance(text, Symbolic)
        if self._texts[:1] != (text,):
            self.clear()
            self._texts = (text,)
        self.refusal = None
        try:
            options = generate.Options(request.stored, request.available)
            self.options = options
            self._texts = options.texts(text)
            return self._follow(options, options.variants(text))
        except Refusal as refusal:
            self.refusal = Refusal(str(refusal), refusal.field)
            return False

    def _follow(self, options: generate.Options, variants: dict[str, generate.Options]) -> bool:
        models: dict[str, TextModel] = {}
        for caption, each in variants.items():
            key = self._texts, each.order
            if not (model := self._cached("voice", key, partial(voice, *key), "Counting", "live")):
                return False
            models[caption] = model
        start_settings = options.seed, options.prompt, tuple(variants)
        model_settings = self._texts, [(each.order, each.beta, each.weight, each.mixture) for each in variants.values()]
        if (start_settings, model_settings) == (self._start_settings, self._model_settings):
            return False
        laws = {caption: each.law(models[caption]) for caption, each in variants.items()}
        if start_settings == self._start_settings:
            for caption, law in laws.items():
                self.performances[caption].follow(models[caption], law)
        else:
            self.performances = {c: GeneratedText(models[c], laws[c], options.seed, options.prompt) for c in laws}
        self._start_settings = start_settings
        self._model_settings = model_settings
        return True

    def warning(self) -> str:
        """The reason why nothing can be written, or else the first two remarks on what is."""
        if self.refusal:
            return str(self.refusal)
        remarks: list[str] = []
        for generated in self.performances.values():
            for remark in (generated.voice.remark, generated.remark):
                if remark and remark not in remarks:
                    remarks.append(remark)
        return "\n".join(remarks[:2])

    def originals(self) -> SourceIndex | None:
        """The index that finds passages copied from the sources, once it is built."""
        return self._cached("originals", self._texts, partial(SourceIndex, self._texts), "Indexing", "live")

    def rates(self) -> Floats | None:
        """The entropy rate at `generate.BETAS` of the law being played, once it is known."""
        law = self.performances[""].walk.law
        model = self.performances[""].voice
        if len(law.chains.matrix.grams) > generate.MOST_PLOTTED:
            raise Refusal(f"not plotted for more than {generate.MOST_PLOTTED:,} grams")
        key = model.texts, law.chains.order, law.weight, law.needs_both
        return self._cached("rates", key, partial(_rates_after_delay, law), "", "front")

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


def _rates_after_delay(law: Law, progress: Progress) -> Floats:
    """A moving slider cancels this as it waits, and so has the processor to itself."""
    time.sleep(_DELAY_SECONDS)
    return entropy_rates(law, generate.BETAS, progress)


def _perform(work: Callable[[Progress], T], task: Task) -> T:
    return work(task.progress)
