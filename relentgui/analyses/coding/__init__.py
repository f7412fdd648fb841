"""Laws that are known, and not sampled: their entropy, their codes and their channels."""
