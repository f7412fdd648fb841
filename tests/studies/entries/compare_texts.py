"""Two sources with nothing between them, as users meet them, and sources that differ."""

from dataclasses import replace
from functools import partial

import numpy as np

from relentgui.files.examples import examples
from tests.studies.harness import Effect, Null, run
from tests.studies.sequences import animals, chain, english, sticky, text_of


def differ(first, second):
    return bool(run("compare-texts", first, {"other": second})["rejected"])


def chains_differ(rng, stayings, lengths):
    return differ(*(chain(rng, sticky(staying), length) for staying, length in zip(stayings, lengths, strict=True)))


def short_sticky_chains_differ(rng, staying):
    """So short for their alphabet that the default order is 0, which leaves out the memory."""
    return differ(chain(rng, sticky(staying, 20), 300), chain(rng, sticky(staying, 20), 300))


def groups_differ(rng, stayings, counts):
    records = []
    groups = []
    for name, staying, count in zip("ab", stayings, counts, strict=True):
        records += animals(rng, sticky(staying, 4), 150, count)
        groups += [name] * count
    return bool(run("compare-texts", text_of(records, 4, record_groups=tuple(groups)))["rejected"])


def dealt_prose_differs(rng):
    passages = np.array_split(english().codes, 24)
    halves = np.split(rng.permutation(len(passages)), 2)
    texts = [replace(english(), codes=np.concatenate([passages[place] for place in np.sort(half)])) for half in halves]
    return differ(*texts)


def languages_differ(rng):
    return differ(*(examples()[f"declaration-{name}"].read() for name in ("english", "french")))


ENTRIES = [
    Null("Two samples of a sticky chain", partial(chains_differ, stayings=(0.9, 0.9), lengths=(500, 500))),
    Null("A short and a long sample of it", partial(chains_differ, stayings=(0.9, 0.9), lengths=(300, 3000))),
    Null("Short samples of 20 states that stay 80%", partial(short_sticky_chains_differ, staying=0.8)),
    Null("Short samples of 20 states that stay 93%", partial(short_sticky_chains_differ, staying=0.93)),
    Null("Like groups of 8 and 12 unlike animals", partial(groups_differ, stayings=(0.5, 0.5), counts=(8, 12))),
    Null("Passages of English, dealt at random", dealt_prose_differs, trials=200),
    Effect("Chains that stay 90% and 75%", partial(chains_differ, stayings=(0.9, 0.75), lengths=(500, 500))),
    Effect("Groups of 8 animals that stay 50% and 65%", partial(groups_differ, stayings=(0.5, 0.65), counts=(8, 8))),
    Effect("English against French", languages_differ, trials=1),
]
