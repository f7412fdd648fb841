"""The Huffman code of a distribution or of a text's symbols, and the cost of coding for another model."""

import math
import re

import numpy as np

from relentgui.analyses.coding.code_report import present
from relentgui.analyses.coding.code_result import CodeResult, Message
from relentgui.analyses.common import known_laws
from relentgui.analyses.common.one_way import distribution_requirement, on_included
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints, Progress
from relentgui.maths.coding.huffman import encoded, huffman, ideal_lengths
from relentgui.maths.information.divergence import entropy, relative_entropy
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.datasets import Dataset, Table
from relentgui.model.data.meanings import Meaning
from relentgui.model.data.texts import Symbolic, Text, visible
from relentgui.model.options import IntegerOption, OptionSet, TextOption, model_option

_LONGEST_OWN_MESSAGE = 40
"""A text of up to this many symbols is encoded unasked."""


class Options(OptionSet, prefix="code"):
    """A message, the wrong model and the number of digits."""

    rescale = known_laws.rescale_option(by_row=False)
    message = TextOption(
        "Message", help="Symbols to encode. Put blanks or commas between them if any has more than one character."
    )
    model = model_option(
        "Wrong model",
        help="Another law to build a code for: one probability a symbol, divided by their sum.",
        applies=lambda available: isinstance(available.dataset, Table),
    )
    base = IntegerOption[int]("Digits", 2, 2, 10, help="How many digits the code has: 2 for a binary code.", minor=True)


def _requirement(dataset: Dataset) -> str | None:
    return distribution_requirement(dataset) if isinstance(dataset, Table) else None


def _relevance(dataset: Dataset) -> Relevance:
    is_word = isinstance(dataset, Text) and dataset.length <= _LONGEST_OWN_MESSAGE
    if is_word:
        return Relevance.MADE_FOR_IT
    return Relevance.HIGH if known_laws.law_of(dataset) is Meaning.DISTRIBUTION else Relevance.LOW


def compute(dataset: Dataset, options: Options, context: Context) -> CodeResult:
    """Build one code for the source and one for the model, and use both on the source."""
    if isinstance(dataset, Table):
        symbols = dataset.axes[0].labels
        shares = known_laws.whole_law(dataset, rescale=options.rescale)
        model = on_included(options.model, dataset, "model")
    else:
        assert isinstance(dataset, Symbolic)
        symbols = dataset.symbols
        shares = _symbol_shares(dataset, context.progress)
        model = np.full(len(symbols), 1 / len(symbols))
    if np.count_nonzero(shares) < 2:
        raise Refusal("Only one symbol ever occurs, so there is nothing to encode: the entropy is 0.")
    if np.count_nonzero(model) < 2:
        raise Refusal("Wrong model: Give two or more symbols a probability above 0.", "model")
    tree = huffman(shares, options.base)
    context.progress(0.5)
    model_tree = huffman(model, options.base)
    codes = _message_codes(options.message, dataset, symbols, shares)
    labels = tuple(map(visible, symbols)) if isinstance(dataset, Symbolic) else symbols
    return CodeResult(
        dataset=dataset,
        labels=labels,
        shares=shares,
        tree=tree,
        ideal_lengths=ideal_lengths(shares, options.base),
        mean_digits=tree.mean_length(shares),
        digit=math.log(options.base),
        entropy=entropy(shares),
        kraft_sum=float(tree.kraft_terms.sum()),
        model=model,
        model_tree=model_tree,
        model_mean_digits=model_tree.mean_length(shares),
        k=relative_entropy(shares, model),
        message=Message(encoded(tree, codes), float(model_tree.lengths[codes].sum())) if len(codes) else None,
    )


def _symbol_shares(text: Symbolic, progress: Progress) -> Floats:
    singles = text.grams(1, progress=progress)
    counts = np.bincount(singles.grams[:, 0], singles.counts, len(text.symbols))
    shares: Floats = counts / (counts.sum() or 1)
    return shares


def _message_codes(message: str, dataset: Dataset, symbols: tuple[str, ...], shares: Floats) -> Ints:
    """The places of the message's symbols. A letter may be typed in either case."""
    if not message.strip() and isinstance(dataset, Text) and dataset.length <= _LONGEST_OWN_MESSAGE:
        return dataset.codes
    places = {symbol.casefold(): place for place, symbol in enumerate(symbols)}
    places |= {symbol: place for place, symbol in enumerate(symbols)}
    codes = []
    for piece in _pieces(message.strip(), symbols):
        place = places.get(piece, places.get(piece.casefold()))
        if place is None:
            known = ", ".join(map(visible, symbols[:12]))
            raise Refusal(f"Message: “{piece}” is not a symbol of {dataset.name}. Use such as: {known}.", "message")
        if shares[place] == 0:
            raise Refusal(f"Message: “{piece}” has probability 0, so it has no codeword.", "message")
        codes.append(place)
    return np.array(codes, dtype=np.int64)


def _pieces(message: str, symbols: tuple[str, ...]) -> list[str]:
    if all(len(symbol) == 1 for symbol in symbols):
        return [character for character in message if character in symbols or character not in " ,"]
    separator = r"\s*[,;]\s*" if any(" " in symbol for symbol in symbols) else r"[\s,;]+"
    return [piece for piece in re.split(separator, message) if piece]


ANALYSIS = Analysis(
    title="Huffman code",
    summary="The shortest prefix code, its mean length against H, and what coding for the wrong model wastes.",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    also_takes=Symbolic,
    requirement=_requirement,
    relevance=_relevance,
    examples=("five-symbols",),
)
