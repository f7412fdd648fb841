"""The words that name units of time and months, in the languages that statistics offices use most."""

import re

from relentgui.model.data.accents import without_accents

_HEADINGS = {
    "year": "year years yr yyyy annee annees an jahr ano anno jaar ar rok год 年",
    "quarter": "quarter quarters qtr trimestre quartal",
    "month": "month months mon mois monat mes mese maand месяц 月 yearmonth yyyymm",
    "week": "week weeks semaine woche kw semana settimana",
    "day": "day days jour tag dia giorno dag день 日 date dates datum fecha дата yyyymmdd",
    "hour": "hour hours hr heure stunde hora ora",
    "minute": "minute minutes",
    "second": "second seconds sec",
    "step": "t time times temps zeit tiempo step trial period periode timestamp datetime",
}
_UNIT_OF = {word: unit for unit, words in _HEADINGS.items() for word in words.split()}
_ABBREVIATED_UNITS = {"s": "second", "ms": "millisecond", "min": "minute", "h": "hour", "d": "day"}
_QUALIFIERS = {"of", "the", "in", "ending", "end", "start", "no", "utc"}
_QUALIFIERS |= {"calendar", "fiscal", "decimal", "observation", "ref"}

_MONTHS = (
    "january janvier januar janner enero gennaio janeiro",
    "february fevrier februar febrero febbraio fevereiro",
    "march mars marz maerz mrz marzo marco",
    "april avril abril aprile",
    "may mai mayo maggio maio",
    "june juin juni junio giugno junho",
    "july juillet juli julio luglio julho",
    "august aout agosto",
    "september septembre septiembre settembre setembro",
    "october octobre oktober octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december decembre dezember diciembre dicembre dezembro",
)
MONTH_OF = {
    name[:length]: month
    for month, names in enumerate(_MONTHS, start=1)
    for name in names.split()
    for length in range(3, len(name) + 1)
}
"""The number of a month, from its name or from three or more of its first letters."""


def plain_words(text: str) -> list[str]:
    """The runs of letters and the runs of digits in a text, in small letters and without accents."""
    bare = without_accents(text)
    return re.findall(r"[0-9]+|[^\W\d_]+", bare.lower())


def unit_named(heading: str) -> str | None:
    """The unit of a heading that names time and nothing else: “Time (s)” does, and “Reaction time” does not."""
    words = [word for word in plain_words(heading) if word not in _QUALIFIERS]
    units = [_UNIT_OF.get(word) for word in words[:1]]
    units += [_UNIT_OF.get(word) or _ABBREVIATED_UNITS.get(word) for word in words[1:]]
    if not units or None in units:
        return None
    return next((unit for unit in reversed(units) if unit != "step"), "step")
