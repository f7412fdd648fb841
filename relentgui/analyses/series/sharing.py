"""The test that comes before any claim that columns share information, allowing for the order of their rows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common.decision_blocks import p_figure, p_phrase, too_close_verdict
from relentgui.analyses.common.null_law import METHOD_NAMES, METHOD_TERMS
from relentgui.analyses.series.numeric import Sample
from relentgui.analyses.series.spacing import season_of
from relentgui.maths.arrays import Floats
from relentgui.maths.series import baseline, dependence
from relentgui.maths.series.baseline import Innovations
from relentgui.maths.significance.calibration import PValue, Sampling
from relentgui.model.analysis import Context
from relentgui.model.report.blocks import Note, Value, Verdict


@dataclass(frozen=True, eq=False)
class Sharing:
    """A test of independence among columns.

    draws: independent rows to estimate from, which are the innovations if it `has_times` or `is_drift`.
    is_drift: rows with no times are related only as far as any series that drift would be.
    """

    p_value: PValue
    level: float
    draws: Innovations
    has_times: bool
    is_drift: bool = False

    @property
    def is_found(self) -> bool:
        """Whether independence is rejected."""
        return self.p_value.rejects(self.level)

    @property
    def too_close(self) -> Verdict | None:
        """The verdict if the simulated p could lie on either side of the level."""
        return too_close_verdict(self.p_value, self.level) if self.p_value.is_too_close(self.level) else None

    @property
    def cited(self) -> str:
        """Its p, for a sentence."""
        return p_phrase(self.p_value)

    @property
    def figure(self) -> Value:
        """Its p, as a figure."""
        method = self.p_value.method
        return Value(f"p, {METHOD_NAMES[method]}", p_figure(self.p_value), term=METHOD_TERMS[method])

    @property
    def values(self) -> dict[str, object]:
        """Its named values. `rejected` is of independence."""
        p_value = self.p_value
        return {"p": p_value.p, "log10_p": p_value.log10_p, "p_method": p_value.method, "rejected": self.is_found}

    @property
    def notes(self) -> list[Note]:
        """What was done about the order of the rows."""
        if self.has_times:
            text = "The rows have times, so the test is of what a column’s own trend, season and past do not predict."
            return [Note(text, is_scope=True)]
        if self.is_drift:
            text = "The columns drift from row to row, so the test is of what each one’s own past does not predict."
            return [Note(text, is_scope=True)]
        return []


def innovations(rows: Floats, times: Floats | None, unit: str, context: Context) -> Innovations:
    """What is new in each row of each column, given its own trend, season and past. The rows keep their places."""
    order = np.arange(len(rows)) if times is None else np.argsort(times, kind="stable")
    season = None if times is None else season_of(times[order], unit)
    news = baseline.innovations(rows[order], season, context.level, context.progress)
    return Innovations(news.rows[np.argsort(order)], news.lost_df)


def find_sharing(
    sample: Sample, unit: str, test: Callable[[Floats, int, Sampling], PValue], seed: int, context: Context
) -> Sharing:
    """The test on the rows, or on their innovations if they have times. Rows that drift must pass on both."""
    sampling = Sampling(np.random.default_rng(seed), context.progress, context.level)
    has_times = sample.times is not None
    draws = innovations(sample.rows, sample.times, unit, context) if has_times else Innovations(sample.rows)
    p_value = test(draws.rows, draws.lost_df, sampling)
    if p_value.rejects(context.level) and not has_times and dependence.run_in_order(sample.rows):
        news = innovations(sample.rows, None, unit, context)
        p_of_news = test(news.rows, news.lost_df, sampling)
        if not p_of_news.rejects(context.level):
            return Sharing(p_of_news, context.level, news, has_times=False, is_drift=True)
    return Sharing(p_value, context.level, draws, has_times)
