"""A drawn figure turned to shades of grey."""

from typing import Any

import numpy as np
from matplotlib.collections import Collection
from matplotlib.colorizer import ColorizingArtist
from matplotlib.colors import ListedColormap, same_color, to_rgb, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text

from relentgui.maths.arrays import Floats
from relentgui.model.report.palette import LIGHT, Ink

_LUMINANCE = np.array([0.299, 0.587, 0.114])
_GREYS = {Ink.DATA: 0.2, Ink.MODEL: 0.58, Ink.FIT: 0.38, Ink.RIVAL: 0.7, Ink.EXTRA: 0.48, Ink.REJECT: 0.0}
"""The inks are of about one lightness, so each is given a grey of its own."""


def turn_grey(figure: Figure) -> None:
    """Replace every colour of a figure."""
    for artist in dict.fromkeys(figure.findobj()):
        if isinstance(artist, ColorizingArtist) and artist.get_array() is not None:
            _turn_ramp_grey(artist)
        if isinstance(artist, Line2D):
            artist.set_markerfacecolor(_grey(artist.get_markerfacecolor()))
            artist.set_markeredgecolor(_grey(artist.get_markeredgecolor()))
            artist.set_color(_grey(artist.get_color()))
        if isinstance(artist, Text) and not same_color(artist.get_color(), LIGHT.paper):
            artist.set_color("black")
        if isinstance(artist, Patch):
            artist.set_facecolor(_grey(artist.get_facecolor()))
            artist.set_edgecolor(_grey(artist.get_edgecolor()))
        if isinstance(artist, Collection):
            artist.set(facecolor=_greys(artist.get_facecolor()), edgecolor=_greys(artist.get_edgecolor()))


def _turn_ramp_grey(artist: ColorizingArtist) -> None:
    values = np.asarray(artist.get_array())
    if isinstance(artist, AxesImage) and values.ndim == 3:
        grey = values.copy()
        grey[..., :3] = (values[..., :3] @ _LUMINANCE)[..., None]
        artist.set_data(grey)
    else:
        ramp = artist.get_cmap()
        artist.set_cmap(ListedColormap(_greys(ramp(np.arange(ramp.N)))))


def _grey(colour: Any) -> Any:
    greys = _greys(colour)
    return tuple(greys[0]) if len(greys) else "none"


def _greys(colours: Any) -> Floats:
    rgba = to_rgba_array(colours).copy()
    lightness = rgba[:, :3] @ _LUMINANCE
    for ink, grey in _GREYS.items():
        lightness[np.isclose(rgba[:, :3], to_rgb(LIGHT[ink])).all(axis=1)] = grey
    rgba[:, :3] = lightness.clip(0, 1)[:, None]
    return rgba
