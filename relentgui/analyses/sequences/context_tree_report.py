"""The report of a context tree: what is remembered, each leaf's law, the rivals and the code lengths."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.sequences.context_tree_plot import tree_plot
from relentgui.analyses.sequences.wording import context_label, symbol_labels, unit_name
from relentgui.maths.arrays import Ints
from relentgui.maths.sequences.context_tree import Rival, TreeFit
from relentgui.maths.sequences.grams import largest
from relentgui.model.data.texts import Text
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Report,
    Section,
    Value,
    Values,
    Verdict,
    working_section,
)
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Line, Plot, Points, Rule, Scale

_MOST_LEAVES_LISTED = 500
_MOST_LAW_COLUMNS = 30
_LN_10 = math.log(10)


@dataclass(frozen=True, eq=False)
class FittedTree:
    """A text's best tree, and the `folds` that the user has made in its picture."""

    text: Text
    fit: TreeFit
    folds: str
    has_merged_symbols: bool

    @property
    def depth(self) -> int:
        """The length of the longest context."""
        return int(self.fit.tree.depths.max())

    @property
    def leaves(self) -> int:
        """The number of leaves, with those whose context never occurs."""
        return int(self.fit.tree.is_leaf.sum())

    @property
    def listed_leaves(self) -> Ints:
        """The commonest of the leaves that occur."""
        totals = np.where(self.fit.tree.is_leaf, self.fit.tree.totals, 0)
        return largest(totals, min(_MOST_LEAVES_LISTED, int(np.count_nonzero(totals))))

    def label(self, node: int) -> str:
        """The context of a node."""
        return context_label(self.text, self.fit.tree.context(node))


def present(result: FittedTree) -> Report:
    """The tree, its leaves, its rivals, and its code length beside those of the fixed orders."""
    fit = result.fit
    blocks: tuple[Block, ...] = (
        _verdict(result),
        _figures(result),
        *_scope_notes(result),
        tree_plot(result.text, fit.tree, result.folds),
        _leaves_grid(result),
        _rivals_grid(result),
        _code_grid(fit),
        _code_plot(fit),
        _working(fit),
    )
    values = {
        "log_evidence": fit.log_evidence,
        "posterior": math.exp(fit.log_posterior),
        "log10_posterior": fit.log_posterior / _LN_10,
        "leaves": result.leaves,
        "depth": result.depth,
        "max_order": fit.max_depth,
        "n": fit.counted,
        "contexts": [result.label(node) for node in result.listed_leaves.tolist()],
        "rival_posteriors": [math.exp(rival.log_posterior) for rival in fit.rivals],
        "code_length": -fit.log_likelihood / fit.counted,
        "fixed_order_code_lengths": -fit.fixed_orders / fit.counted,
        "own_laws": fit.has_own_laws,
    }
    return Report(blocks, values)


def _verdict(result: FittedTree) -> Verdict:
    tree = result.fit.tree
    name = result.text.name
    unit = unit_name(result.text)
    if result.depth == 0:
        return Verdict(f"{name} is best described with no memory: its tree is a single leaf.", "No memory", "kept")
    brief = f"Depth {result.depth}, {result.leaves:,} leaves"
    if result.depth == 1:
        return Verdict(f"{name} is best described as remembering the last {unit}, and nothing before it.", brief)
    deepest_splits = np.flatnonzero(~tree.is_leaf & (tree.depths == result.depth - 1))
    clearest = result.label(int(deepest_splits[tree.gains[deepest_splits].argmax()]))
    sentence = f"{name} remembers up to {result.depth} {unit}s: after “{clearest}”, the {unit} before matters too."
    return Verdict(sentence, brief)


def _figures(result: FittedTree) -> Values:
    fit = result.fit
    posterior = Number(fit.log_posterior / _LN_10, Unit.LOG10_PROBABILITY)
    evidence_help = "The probability of the counted symbols, averaged over all trees."
    figures = (
        Value("Depth", Number(result.depth, Unit.COUNT), "The length of the longest context.", term="context_tree"),
        Value("Leaves", Number(result.leaves, Unit.COUNT), "Those whose context never occurs count too."),
        Value("Posterior", posterior, "The probability of this very tree, among all trees.", term="posterior"),
        Value("Code length a symbol", nats(-fit.log_likelihood / fit.counted), term="learning_code"),
        Value("Symbols counted", Number(fit.counted, Unit.COUNT), term="sample_size"),
        Value("Greatest depth tried", Number(fit.max_depth, Unit.COUNT), term="context_tree"),
        Value("Log evidence", nats(fit.log_evidence), evidence_help),
    )
    return Values(figures)


def _scope_notes(result: FittedTree) -> list[Note]:
    notes = []
    if result.has_merged_symbols:
        notes.append(Note(f"All but the {result.fit.tree.symbols - 1} commonest symbols count as one.", is_scope=True))
    if result.fit.has_own_laws:
        text = "The records differ, so they share the tree but each has laws of its own. Those shown are their mean."
        notes.append(Note(text, is_scope=True))
    if result.depth == result.fit.max_depth:
        notes.append(Note("The tree reaches the greatest depth tried, so memory may go further back.", is_scope=True))
    return notes


def _leaves_grid(result: FittedTree) -> Grid:
    tree = result.fit.tree
    leaves = result.listed_leaves
    labels = symbol_labels(result.text)
    laws = np.array([tree.law([leaf]) for leaf in leaves.tolist()])
    columns = [
        Column("After", [result.label(leaf) for leaf in leaves.tolist()], term="context"),
        Column("Times", tree.totals[leaves], Unit.COUNT, "How often the context occurs."),
        Column("Likeliest next", [labels[code] for code in laws.argmax(axis=1)], help="The likeliest next symbol."),
        Column("Its probability", laws.max(axis=1), Unit.SHARE, "Each count has ½ added."),
    ]
    for code in np.sort(largest(tree.law([0]), _MOST_LAW_COLUMNS)).tolist():
        columns.append(Column(labels[code], laws[:, code], Unit.SHARE, f"The probability of “{labels[code]}” next."))
    is_whole = len(leaves) < _MOST_LEAVES_LISTED
    return Grid("Leaves" if is_whole else f"The {len(leaves)} commonest leaves", tuple(columns))


def _rivals_grid(result: FittedTree) -> Grid:
    best = Rival(result.fit.log_posterior, result.leaves, result.depth, (), ())
    trees = (best, *result.fit.rivals)
    posteriors = np.array([tree.log_posterior for tree in trees])
    columns = (
        Column("Tree", [_changes(result.text, tree) for tree in trees], help="How it differs from the best tree."),
        Column("Posterior", posteriors / _LN_10, Unit.LOG10_PROBABILITY, term="posterior"),
        Column("Leaves", np.array([tree.leaves for tree in trees]), Unit.COUNT),
        Column("Depth", np.array([tree.depth for tree in trees]), Unit.COUNT),
    )
    return Grid("Nearest rivals", columns, (0,))


def _changes(text: Text, rival: Rival) -> str:
    changes = [f"Stops at “{context_label(text, each)}”" if each else "No memory" for each in rival.prunes]
    changes += [f"Looks behind “{context_label(text, each)}”" if each else "Looks back" for each in rival.splits]
    return ". ".join(changes) or "The best"


def _code_grid(fit: TreeFit) -> Grid:
    names = ["The best tree", "The best tree, with its shape", "All trees, weighted"]
    names += [f"Order {order}" for order in range(len(fit.fixed_orders))]
    totals = -np.array([fit.log_likelihood, fit.log_likelihood + fit.log_prior, fit.log_evidence, *fit.fixed_orders])
    columns = (
        Column("Model", names),
        Column("A symbol", totals / fit.counted, Unit.NATS, term="learning_code"),
        Column("Above the best tree", totals - totals[0], Unit.NATS, "The difference, over all the symbols."),
        Column("In all", totals, Unit.NATS, term="learning_code"),
    )
    return Grid("Code lengths", columns, (0,))


def _code_plot(fit: TreeFit) -> Plot:
    lengths = -fit.fixed_orders / fit.counted
    orders = np.arange(len(lengths))
    marks = (
        Line(orders, lengths, ink=Ink.MODEL, label="Fixed orders"),
        Points(orders, lengths, ink=Ink.MODEL),
        Rule(y=-fit.log_likelihood / fit.counted, ink=Ink.FIT, label="The best tree"),
    )
    return Plot("Code length a symbol", Scale("Order", whole=True), Scale("Length", information=True), marks)


def _working(fit: TreeFit) -> Section:
    return working_section(
        (
            Formula(
                r"P_e(s)=\frac{\Gamma(m/2)}{\Gamma(n_s+m/2)}\prod_{j}\frac{\Gamma(n_{sj}+1/2)}{\Gamma(1/2)}",
                "The probability of the symbols j that follow a context s, if it is a leaf.",
            ),
            Formula(
                r"P_w(s)=\beta\,P_e(s)+(1-\beta)\prod_{j}P_w(js)\qquad\beta=1-2^{1-m}",
                "At the root this is the evidence. The larger term in place of the sum gives the best tree.",
            ),
            Note(f"In every model, each record’s symbols are counted from number {fit.max_depth + 1} on."),
        )
    )
