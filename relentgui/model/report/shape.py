"""The shape of a result: what is seen first, and what is a click away."""

from collections.abc import Sequence
from dataclasses import dataclass

from relentgui.model.report.blocks import Block, Formula, Grid, Note, Offer, Section, Value, Values, Verdict
from relentgui.model.report.plots import Plot

MOST_FIGURES = 4


@dataclass(frozen=True)
class Shape:
    """A report's blocks by their rank. Each block is in just one field.

    The verdict, `warnings`, `figures`, `scope` and `picture` are seen first. `scope` says which data were used.
    `tables` starts with the main table. A note stays with the table or further picture that it follows.
    """

    verdict: Verdict | None
    warnings: tuple[Note, ...]
    figures: tuple[Value, ...]
    scope: tuple[Note, ...]
    picture: Plot | None
    tables: tuple[Grid | Note, ...]
    more_pictures: tuple[Plot | Note, ...]
    details: tuple[Values | Note | Formula, ...]
    sections: tuple[Section, ...]
    offers: tuple[Offer, ...]

    @property
    def head(self) -> tuple[Block, ...]:
        """What stands above the picture."""
        verdict = (self.verdict,) if self.verdict else ()
        figures = (Values(self.figures),) if self.figures else ()
        return (*verdict, *self.warnings, *figures, *self.scope)


def shape_of(blocks: Sequence[Block]) -> Shape:
    """Rank blocks by their order: the first four figures lead, and the first plot is the picture."""
    notes = [block for block in blocks if isinstance(block, Note)]
    groups = [block for block in blocks if isinstance(block, Values)]
    figures = groups[0].items[:MOST_FIGURES] if groups else ()
    further = tuple(item for group in groups for item in group.items)[len(figures) :]
    picture = next((block for block in blocks if isinstance(block, Plot)), None)
    tables: list[Grid | Note] = []
    more_pictures: list[Plot | Note] = []
    details: list[Values | Note | Formula] = [Values(further)] if further else []
    previous: Block | None = None
    for block in blocks:
        match block:
            case Note() if block.warning or block.is_scope:
                continue
            case Note() if isinstance(previous, Grid):
                tables.append(block)
            case Note() if isinstance(previous, Plot) and previous is not picture:
                more_pictures.append(block)
            case Grid():
                tables.append(block)
            case Plot() if block is not picture:
                more_pictures.append(block)
            case Note() | Formula():
                details.append(block)
        if not isinstance(block, Note):
            previous = block
    return Shape(
        verdict=next((block for block in blocks if isinstance(block, Verdict)), None),
        warnings=tuple(note for note in notes if note.warning),
        figures=figures,
        scope=tuple(note for note in notes if note.is_scope and not note.warning),
        picture=picture,
        tables=tuple(tables),
        more_pictures=tuple(more_pictures),
        details=tuple(details),
        sections=tuple(block for block in blocks if isinstance(block, Section)),
        offers=tuple(block for block in blocks if isinstance(block, Offer)),
    )
