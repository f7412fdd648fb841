"""Headings and labels that say what they are, in the languages that statistics offices use most."""

import re


def _whole(pattern: str) -> re.Pattern[str]:
    """Matches a heading that is one of these, with or without a unit in brackets."""
    return re.compile(rf"_?({pattern})[_.:]?(\s*[(\[].*[)\]])?$", re.IGNORECASE)


COUNT = _whole(
    "counts?|freq|frequency|frequencies|f?weights?|wt|wgt|anzahl|häufigkeit|gewicht|effectifs?|fréquence|poids"
    "|frecuencia|recuento|frequenza|conteggio|frequência|aantal|antal|liczba|частота|количество|obs_value|频数|度数"
)
MAYBE_COUNT = _whole(
    r"n|f|w|nb|num|number|nombre|total|values?|cases|observed|flows?|persons|people|(number|no\.?) of .*|.*[ _]count"
)
GRAM = _whole(r"(r|n|\d|uni|bi|tri|tetra)?-?grams?")
TIME = _whole(
    "t|time|times|timestamp|date|datetime|day|week|month|quarter|years?|yr|period|step|année|annee|an|mois|temps"
    "|jahr|monat|datum|zeit|año|fecha|anno|ano|jaar|år|rok|год|дата|年"
)
MONTH = _whole("month|mon|mois|monat|mes|mese|quarter|qtr")
INDIVIDUAL = _whole(
    r"(individual|subject|animal|participant|person|patient|user|session|record|sequence|bird|case|respondent"
    r"|individu|sujet)[ _.]?(id|no|number)?|id|.*[ _.]id|index|row|rownames|obs|unnamed: 0"
)
STATE = _whole("states?|symbols?|behaviou?r|activity|event|weather|état|zustand|estado|stato|x")
CATEGORY = _whole("age|dose|group|class|category|level|grade|score|size|face|rating|wave|origin|from")
FLOW = _whole("from|to|origin|destination|dest|source|target|before|after")
TOTAL = re.compile(
    r"\b(sub)?tota(l|ls|le|li|les|ux|al|lt)\b|^(sum|summe|somme|suma|soma|somma|summa|insgesamt|gesamt\w*|zusammen"
    r"|ensemble|razem|ogółem|celkem|spolu|összesen|yhteensä|i alt|toplam|ukupno|итого|всего|усього|разом|σύνολο"
    r"|合计|合計|总计|總計|総計|計|합계|계|المجموع|الإجمالي|סה.כ|कुल|jumlah|tổng|σ|∑)\W*$",
    re.IGNORECASE,
)
MAYBE_TOTAL = _whole(r"all( .*)?|alle|tous|toutes|tout|todos|tutti|both( .*)?|overall|margin|n|tot")
SHARE = re.compile(
    r"%$|^%|\(%\)|\b(per ?cent\w*|pct|proportions?|prozent|anteil|pourcent\w*|porcent\w*)\b|^(share|prop)$",
    re.IGNORECASE,
)
ERROR = _whole(r"moe|margin of error|s\.?e\.?|std\.? ?err(or)?|standard error|cum(ul\w*)?\b.*")
NOTE = re.compile(
    r"(sources?|notes?|footnotes?|quellen?|stand|fuente|fonte|bron|remarques?|anmerkung\w*)\s*:"
    r"|(table|tableau|tabelle|tabla|tabella)\s+\w*\d\S*[:.] |©|# |\*+ ?\w+ |.*\w ?:$",
    re.IGNORECASE,
)
