"""The sentence of the test between two simple hypotheses."""

import math

from relentgui.analyses.common.decision_blocks import p_phrase
from relentgui.analyses.distributions.neyman_pearson_result import Observation, TwoHypotheses
from relentgui.model.numbers import Number, Unit, Words, format_number, format_probability, nats, typed
from relentgui.model.report.blocks import Verdict

_LN10 = math.log(10)
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def verdict(result: TwoHypotheses) -> Verdict:
    """What the data say of the two hypotheses, or with no data how often the test errs."""
    if result.lacks_rival:
        sentence = "No rival was given, so the data are not judged: the errors below are those of an example rival."
        return Verdict(sentence, "Needs a rival")
    if result.observation is None:
        return _of_errors(result)
    return _of_data(result, result.observation)


def _of_errors(result: TwoHypotheses) -> Verdict:
    alpha = format_probability(result.errors.log_alpha / _LN10)
    beta = format_probability(result.errors.log_beta / _LN10)
    sentence = (
        f"At n = {result.law.n:,} the test wrongly rejects the model with probability α = {alpha}, and wrongly keeps "
        f"it with β = {beta}."
    )
    return Verdict(sentence, f"α = {alpha}, β = {beta}")


def _of_data(result: TwoHypotheses, observation: Observation) -> Verdict:
    if observation.statistic is None:
        return Verdict(
            "The data refute both hypotheses: each forbids something that was seen.", "Both refuted", "rejected"
        )
    likelier = _likelier(observation.n * observation.statistic)
    if observation.misfit is not None:
        p = p_phrase(observation.misfit.best)
        sentence = f"Neither the model nor the rival fits the data (at best {p}), though {likelier}."
        return Verdict(sentence, "Neither fits", "rejected")
    rule = _rule(result)
    if observation.choice == "rival":
        return Verdict(
            ("The data reject the model for the rival ", *rule, f": {likelier}."), "Rival chosen", "rejected"
        )
    if observation.choice == "model":
        return Verdict(("The data do not reject the model for the rival ", *rule, "."), "Model kept", "kept")
    words: Words = ("The data pass the threshold ", *rule, f", but the rival is not chosen, since {likelier}.")
    return Verdict(words, "Rival not chosen")


def _rule(result: TwoHypotheses) -> tuple[str | Number, ...]:
    if result.design.tau is None:
        return (f"at the level {typed(result.design.level)}",)
    return ("at τ = ", nats(result.design.tau))


def _likelier(log_ratio: float) -> str:
    """A clause for the likelihood ratio of the rival to the model."""
    if log_ratio == math.inf:
        return "the model forbids something that was seen"
    if log_ratio == -math.inf:
        return "the rival forbids something that was seen"
    if abs(log_ratio) < 0.05:
        return "the two are about as likely"
    times = _factor(abs(log_ratio) / _LN10)
    if log_ratio > 0:
        return f"the rival is {times} times as likely as the model"
    return f"the model is {times} times as likely as the rival"


def _factor(log10_factor: float) -> str:
    if log10_factor < 1:
        return f"{10**log10_factor:.1f}"
    if log10_factor < 6:
        return format_number(round(10**log10_factor), Unit.COUNT)
    return f"about 10{str(round(log10_factor)).translate(_RAISED)}"
