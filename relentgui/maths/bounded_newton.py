"""Newton's step for a convex function of variables some of which cannot be negative."""

import numpy as np

from relentgui.maths.arrays import Bools, Floats


def bounded_step(point: Floats, gradient: Floats, hessian: Floats, bounded: Bools, noise: Floats | float) -> Floats:
    """The d that minimises gradient·d + d·hessian·d/2 while point + d ≥ 0 wherever `bounded`.

    An active-set method. A variable at 0 is released only by a slope steeper than its `noise`. A slight ridge makes
    a singular Hessian give a long step, which a bound or the caller's line search cuts short.
    """
    size = len(point)
    hessian = hessian + np.diag(1e-13 * hessian.diagonal() + 1e-250)
    if not bounded.any():
        return np.linalg.solve(hessian, -gradient)
    free = ~bounded | (point > 0)
    step = np.zeros(size)
    for _ in range(10 * size + 1):
        move = np.zeros(size)
        move[free] = np.linalg.solve(hessian[free][:, free], -(gradient + hessian @ step)[free])
        blocked = np.flatnonzero(bounded & (point + step + move < 0))
        if len(blocked):
            lengths = (point + step)[blocked] / -move[blocked]
            first = blocked[lengths.argmin()]
            step = step + lengths.min() * move
            step = np.where(bounded, np.maximum(step, -point), step)
            step[first] = -point[first]
            free[first] = False
            continue
        step = step + move
        slopes = np.where(free, 0.0, gradient + hessian @ step + noise)
        if slopes.min(initial=0) >= 0:
            break
        free[slopes.argmin()] = True
    return step
