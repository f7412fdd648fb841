"""Correspondence analysis, classical and entropic: section 5.2 of Bavaud (2009)."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.information.divergence import deviance_residuals, pearson_residuals
from relentgui.maths.tables import independence


@dataclass(frozen=True, eq=False)
class Factors:
    """Singular values (d,), and the principal coordinates of rows (r, d) and columns (c, d)."""

    singular_values: Floats
    rows: Floats
    columns: Floats

    @property
    def inertias(self) -> Floats:
        return self.singular_values**2


def factors(counts: Floats, entropic: bool = False) -> Factors:
    """The factors of a table with no empty row or column, whose quotients are q = f_jk/(f_j f_k).

    The classical analysis decomposes √(f_j f_k) (q − 1). Its min(r, c) − 1 inertias add up to χ²/n.
    The entropic one decomposes √(f_j f_k) sign(q − 1) √(q ln q − q + 1). That matrix is not centred, so it has
    min(r, c) inertias, which add up to the mutual information.
    """
    shares = counts / counts.sum()
    fitted = independence.fit(shares)
    residuals = deviance_residuals(shares, fitted) / np.sqrt(2) if entropic else pearson_residuals(shares, fitted)
    left, values, right = np.linalg.svd(residuals, full_matrices=False)
    kept = len(values) - (not entropic)
    values = np.where(values > 1e-13, values, 0.0)[:kept]
    # The sign of a factor is arbitrary, so the row that contributes most to it is put on the positive side.
    scales = values * np.sign(left[np.abs(left).round(9).argmax(axis=0), np.arange(left.shape[1])])[:kept]
    rows = left[:, :kept] * scales / np.sqrt(shares.sum(axis=1))[:, None]
    return Factors(values, rows, right[:kept].T * scales / np.sqrt(shares.sum(axis=0))[:, None])
