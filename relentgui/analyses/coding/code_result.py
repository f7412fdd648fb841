"""What is known of a Huffman code."""

from dataclasses import dataclass

from relentgui.maths.arrays import Floats
from relentgui.maths.coding.huffman import CodeTree
from relentgui.model.data.datasets import Dataset


@dataclass(frozen=True)
class Message:
    """The words of an encoded message, and the digits that the wrong model's code would take for it."""

    words: list[tuple[int, ...]]
    model_digits: float


@dataclass(frozen=True, eq=False, kw_only=True)
class CodeResult:
    """The code of a source f, and that of a model g. `digit` is the information that one digit holds, in nats."""

    dataset: Dataset
    labels: tuple[str, ...]
    shares: Floats
    tree: CodeTree
    ideal_lengths: Floats
    mean_digits: float
    digit: float
    entropy: float
    kraft_sum: float
    model: Floats
    model_tree: CodeTree
    model_mean_digits: float
    k: float
    message: Message | None

    @property
    def mean_length(self) -> float:
        """The mean length in nats."""
        return self.mean_digits * self.digit

    @property
    def model_mean_length(self) -> float:
        """The mean length of the model's code on the source, in nats."""
        return self.model_mean_digits * self.digit


def spelled(word: tuple[int, ...] | None) -> str:
    """A codeword as it is shown."""
    return "none" if word is None else "".join(map(str, word))
