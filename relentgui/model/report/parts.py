"""The parts of a result that a report may print, each under a key that a pin stores."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from relentgui.model.numbers import render
from relentgui.model.report.blocks import Block, Formula, Grid, Note, Offer, Section, Values, Verdict
from relentgui.model.report.paper import plot_on_paper, words_on_paper
from relentgui.model.report.plots import Plot
from relentgui.model.report.shape import shape_of

METHODS = "methods"
PARTICULARS = "particulars"
USUAL_PARTS = frozenset({"figures", "picture-1", "table-1", METHODS})


@dataclass(frozen=True)
class Part:
    """Blocks that are printed or left out together. A picture or a table is keyed by its rank among its kind."""

    key: str
    kind: str
    title: str
    blocks: tuple[Block, ...] = ()

    @property
    def takes_caption(self) -> bool:
        """Whether it is a picture or a table, whose title the user may replace."""
        return bool(self.blocks) and isinstance(self.blocks[0], Plot | Grid)


def parts_of(blocks: Sequence[Block]) -> list[Part]:
    """All that can be ticked, in the order in which it is printed. The sentence and its warnings are always printed."""
    shape = shape_of(on_paper(blocks))
    pictures = list(_ranked("picture", "Figure", (shape.picture, *shape.more_pictures) if shape.picture else ()))
    tables = list(_ranked("table", "Table", shape.tables))
    parts = [Part("figures", "", "Key numbers", (Values(shape.figures),))] if shape.figures else []
    parts += [*pictures[:1], *tables, *pictures[1:]]
    if shape.details:
        parts.append(Part("details", "", "Further numbers and remarks", shape.details))
    for rank, section in enumerate(shape.sections, 1):
        is_working = any(isinstance(block, Formula) for block in section.blocks)
        parts.append(Part("working" if is_working else f"section-{rank}", "", section.title, (section,)))
    return [*parts, Part(METHODS, "", "Methods"), Part(PARTICULARS, "", "Data and options")]


def chosen_blocks(blocks: Sequence[Block], keys: Collection[str], captions: Mapping[str, str]) -> tuple[Block, ...]:
    """The sentence with what qualifies it, then the parts that have these keys, under the user's captions."""
    shape = shape_of(on_paper(blocks))
    chosen: list[Block] = [shape.verdict] if shape.verdict else []
    chosen += [*shape.warnings, *shape.scope]
    for part in parts_of(blocks):
        if part.key not in keys or not part.blocks:
            continue
        first, *notes = part.blocks
        if isinstance(first, Plot | Grid) and captions.get(part.key):
            first = replace(first, title=captions[part.key])
        chosen += [first, *notes]
    return tuple(chosen)


def on_paper(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """The blocks without what only a window can use."""
    printed = [_block_on_paper(block) for block in blocks if not isinstance(block, Offer)]
    return tuple(block for block in printed if not isinstance(block, Note) or render(block.text))


def _block_on_paper(block: Block) -> Block:
    match block:
        case Verdict():
            return replace(block, sentence=words_on_paper(block.sentence))
        case Note():
            return replace(block, text=words_on_paper(block.text))
        case Formula():
            return replace(block, caption=words_on_paper(block.caption))
        case Plot():
            return plot_on_paper(block)
        case Section():
            return Section(block.printed_title or block.title, on_paper(block.blocks))
    return block


def _ranked(prefix: str, kind: str, blocks: Sequence[Plot | Grid | Note]) -> Iterator[Part]:
    """Each picture or table, with the notes that follow it."""
    starts = [(place, block.title) for place, block in enumerate(blocks) if not isinstance(block, Note)]
    ends = [*(place for place, _ in starts[1:]), len(blocks)]
    for rank, ((start, title), end) in enumerate(zip(starts, ends, strict=False), 1):
        yield Part(f"{prefix}-{rank}", kind, title, tuple(blocks[start:end]))
