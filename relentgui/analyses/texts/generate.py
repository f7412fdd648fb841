"""Text from a Markov model, at any temperature and in any mixture (sections 6.2, 6.6 and 6.7)."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.texts import guessing_game, sentence_surprise
from relentgui.analyses.texts.generate_options import Options
from relentgui.analyses.texts.generate_plots import is_solved
from relentgui.analyses.texts.generated_text import GeneratedText
from relentgui.analyses.texts.guessing_game import Game
from relentgui.analyses.texts.sentence_surprise import SentenceSurprise
from relentgui.analyses.texts.text_models import TRAP_SIGN, ModelRecipe, TextModel, text_model
from relentgui.errors import Refusal
from relentgui.maths.arrays import Progress, subprogress
from relentgui.maths.texts.backoff import SmoothedLaw
from relentgui.maths.texts.generation import Law, entropy_rates
from relentgui.maths.texts.smoothed_walks import sampled_entropy_rates
from relentgui.model.analysis import Analysis, Context, HomePane, Relevance
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.report.blocks import Note, Offer, Report, Verdict
from relentgui.model.selection import Sequences

_MOST_SYMBOLS = 10_000_000
_MOST_RATED = 200_000
_SYMBOLS_AT_ONCE = 2000
_SYMBOLS_OF_A_RATE = 5000
_COMPARED_SETTINGS = {"order": "orders", "beta": "temperatures", "weight": "weights"}


def _start_samples(text: Symbolic, options: Options, progress: Progress) -> dict[str, GeneratedText]:
    """A text that has yet to begin for each sample, by caption."""
    variants = options.variants(text)
    models: dict[ModelRecipe, TextModel] = {}
    samples = {}
    for index, (caption, variant) in enumerate(variants.items()):
        recipe = variant.recipe(text)
        if recipe not in models:
            models[recipe] = text_model(recipe, subprogress(progress, index, len(variants)))
        model = models[recipe]
        samples[caption] = GeneratedText(model, variant.law(model), variant.seed, variant.prompt)
    return samples


def _write(generated: GeneratedText, length: int, progress: Progress) -> list[str]:
    symbols = list(generated.prompt)
    for written in range(0, length, _SYMBOLS_AT_ONCE):
        progress(written / length)
        symbols += generated.model.spelling[generated.walk.draw(min(_SYMBOLS_AT_ONCE, length - written))].tolist()
    return symbols


@dataclass(frozen=True, eq=False, kw_only=True)
class Sample:
    """One generated text. `account` gives its settings in words. A very large model has no `entropy_rate`."""

    text: str
    length: int
    model_name: str
    traps: int
    entropy_rate: float | None
    dataset: Text
    account: str
    warnings: tuple[str, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class SideBySide:
    """Texts, by caption, that differ in the one option named `setting`."""

    texts: dict[str, str]
    setting: str
    account: str
    warnings: tuple[str, ...]


def compute(text: Symbolic, options: Options, context: Context) -> Sample | SideBySide | SentenceSurprise | Game:
    """Write, score a sentence or replay a guessing game."""
    recipe = options.recipe(text)
    if options.task == "surprise":
        model = text_model(recipe, context.progress)
        return sentence_surprise.score(model, options.sentence, options.scoring_smoothing)
    if options.task == "guess":
        puzzle = guessing_game.set_puzzle(recipe, options.secret, options.passage, context.progress)
        return guessing_game.replay(puzzle, options.guesses, options.scoring_smoothing)
    return _write_samples(text, options, context)


def _write_samples(text: Symbolic, options: Options, context: Context) -> Sample | SideBySide:
    """Write one text, or one at each value of a setting."""
    samples = _start_samples(text, options, subprogress(context.progress, 0, 2))
    if options.length * len(samples) > _MOST_SYMBOLS:
        raise Refusal(f"The samples may have {_MOST_SYMBOLS:,} symbols in all. Lower the length.", "length")
    writing_progress = subprogress(context.progress, 1, 2)
    written = {caption: _write(sample, options.length, writing_progress) for caption, sample in samples.items()}
    remarks = [remark for sample in samples.values() for remark in (sample.model.remark, sample.remark) if remark]
    warnings = tuple(dict.fromkeys(remarks))
    account = options.account(text)
    if options.side_by_side != "none":
        texts = {caption: text.separator.join(symbols) for caption, symbols in written.items()}
        return SideBySide(texts=texts, setting=options.side_by_side, account=account, warnings=warnings)

    (sample,) = samples.values()
    (symbols,) = written.values()
    return Sample(
        text=text.separator.join(symbols),
        length=options.length,
        model_name=options.caption("order", text),
        traps=symbols.count(TRAP_SIGN),
        entropy_rate=_entropy_rate(sample.walk.law, options.seed, subprogress(context.progress, 9, 10)),
        dataset=sample.model.as_dataset(symbols, f"After {text.name}", f"Generated from {account}."),
        account=account,
        warnings=warnings,
    )


def _entropy_rate(law: Law | SmoothedLaw, seed: int, progress: Progress) -> float | None:
    betas = np.array([law.beta])
    if not is_solved(law):
        return float(sampled_entropy_rates(law, betas, _SYMBOLS_OF_A_RATE, np.random.default_rng(seed), progress)[0])
    assert isinstance(law, Law)
    if len(law.chains.matrix.grams) > _MOST_RATED:
        return None
    return float(entropy_rates(law, betas, progress)[0])


def present(result: Sample | SideBySide | SentenceSurprise | Game) -> Report:
    """The report of the task that was done."""
    if isinstance(result, SentenceSurprise):
        return sentence_surprise.present(result)
    if isinstance(result, Game):
        return guessing_game.present(result)
    return _present_writing(result)


def _present_writing(result: Sample | SideBySide) -> Report:
    """The generated text or texts, under their settings."""
    warnings = [Note(warning, warning=True) for warning in result.warnings]
    if isinstance(result, SideBySide):
        sentence = f"Samples from {result.account}, but for the {_COMPARED_SETTINGS[result.setting]} that they compare."
        verdict = Verdict(sentence, f"{len(result.texts)} samples")
        samples = [Note(f"{caption}: {sample}") for caption, sample in result.texts.items()]
        return Report(
            (verdict, *samples, *warnings), {"captions": list(result.texts), "texts": list(result.texts.values())}
        )
    values: dict[str, object] = {"text": result.text, "traps": result.traps}
    if result.entropy_rate is not None:
        values["entropy_rate"] = result.entropy_rate
    verdict = Verdict(f"{result.length:,} symbols from {result.account}.", result.model_name)
    return Report((verdict, Note(result.text), *warnings, Offer("Use as a dataset", result.dataset)), values)


ANALYSIS = Analysis(
    title="Generate",
    summary="Write text from a Markov model, heated, cooled or mixed with a second text.",
    options=Options,
    compute=compute,
    present=present,
    takes=Symbolic,
    selection=Sequences,
    relevance_to_cases=Relevance.LOW,
    pane=HomePane.GENERATE,
    printed_value="text",
    quick=False,
    examples=("english-sample",),
)
