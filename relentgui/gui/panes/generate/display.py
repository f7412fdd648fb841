"""The options that say how generated text is shown."""

from relentgui.model.options import Choice, OptionSet, RealOption


class Display(OptionSet, prefix="generate"):
    """How the text is shown, which changes nothing in it."""

    speed = RealOption[float]("Speed", 30.0, 1, 2000, slider=(1, 2000), logarithmic=True, help="Symbols a second.")
    colour = Choice(
        "Colour by",
        {"none": "Nothing", "surprise": "Surprise", "source": "Source", "copied": "Copied passages"},
        help="What the shading behind each symbol shows.",
    )
