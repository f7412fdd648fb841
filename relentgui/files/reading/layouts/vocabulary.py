"""Headings and labels that say what they are, in the languages that statistics offices use most."""

import re


def _whole(pattern: str) -> re.Pattern[str]:
    """Matches a heading that is one of these, with or without a unit in brackets."""
    return re.compile(rf"_?({pattern})[_.:]?(\s*[(\[].*[)\]])?$", re.IGNORECASE)


COUNT = _whole(
    "counts?|freq|frequency|frequencies|fweight|anzahl|häufigkeit|effectifs?|fréquence"
    "|frecuencia|recuento|frequenza|conteggio|frequência|aantal|antal|liczba|частота|количество|obs_value|频数|度数"
    "|häufigkeiten|(count of|anzahl von|cuenta de|conteggio di) .*"
)
HOW_OFTEN = _whole("frequency|häufigkeit|fréquence|frecuencia|frequenza|frequência|частота")
"""Headings of counts that a questionnaire also gives to a rating, and a laboratory to a measurement."""
WEIGHT = _whole(r"(.*[ _.])?(weights?|wt|wgt)|gewicht|poids|peso|pweight")
MAYBE_COUNT = _whole(
    r"n|f|w|nb|num|number|nombre|total|values?|cases|observed|flows?|persons|people|(number|no\.?) of .*|.*[ _]count"
)
NUMBERED = re.compile(r"[<>≤≥]? ?\d[\d\W]*")
"""A heading such as 2019, 18-24 or 65+."""
GRAM = _whole(r"(r|n|\d|uni|bi|tri|tetra)?-?grams?")
TIME = _whole(
    "t|time|times|timestamp|date|datetime|day|week|month|quarter|years?|yr|period|step|trial|année|annee|an|mois|temps"
    "|jahr|monat|datum|zeit|año|fecha|anno|ano|jaar|år|rok|год|дата|年"
)
MONTH = _whole("month|mon|mois|monat|mes|mês|mese|maand|месяц|月")
QUARTER = _whole("quarter|qtr|quartal|trimestre")
WEEK = _whole("week|semaine|woche|kw|semana|settimana")
HOUR = _whole("hour|hr|heure|stunde|hora|ora")
DAY = _whole("day|jour|tag|día|dia|giorno|dag|день|日")
INDIVIDUAL = _whole(
    r"(individual|subject|animal|participant|person|patient|user|session|record|sequence|bird|case|respondent"
    r"|mouse|rat|individu|sujet|tier|proband)[ _.]?(id|no|number)?|(\w+ ?\w+[_.]|\w+ )?id|\w[_.]id|index|row|rownames"
    r"|obs|unnamed: 0"
)
IDENTIFIER = _whole(r"(\w+ ?\w+[_.]|\w+ |response|respondent|case)?id|\w[_.]id|index|row|rownames|nr|no\.|unnamed: 0")
PERSON = _whole(
    r"(individual|participant|person|patient|user|case|respondent|pupil|student|proband)[ _.]?(id|no|number|name)?"
    r"|(\w+[ _.])?id|(first|last|full) ?name|nr|timestamp|e-?mail( address)?"
)
"""Headings over rows that are each one individual, and so no category."""
TIME_STAMP = re.compile(r".*\d[ T]\d\d?:\d\d")
"""A date with a time of day, as a form gives to each answer."""
MEASUREMENT = _whole(
    "age|height|mass|length|width|bmi|score|marks?|rating|income|salary|wage|price|temperature|duration|mean|median"
    "|alter|größe|einkommen|âge|taille|revenu|edad|altura|età"
)
"""Headings of numbers that count nothing."""
PLACEHOLDER = _whole(r'response|open-ended response|\{"ImportId".*')
"""What the exports of online surveys write under a question."""
STATE = _whole("states?|symbols?|behaviou?r|activity|event|weather|état|zustand|estado|stato|x")
CATEGORY = _whole(
    "age|dose|group|class|category|level|grade|score|size|face|rating|wave|origin|from|sex|gender|treatment|code"
    "|alter|dosis|gruppe|klasse|stufe|geschlecht|âge|groupe|classe|niveau|sexe|edad|grupo|clase|nivel|sexo|età|gruppo"
)
FLOW = _whole("from|to|origin|destination|dest|source|target|before|after")
TOTAL = re.compile(
    r"\b(sub)?tota(l|ls|le|li|les|ux|al|lt)\b|^(sum|summe|somme|suma|soma|somma|summa|insgesamt|gesamt\w*|zusammen"
    r"|ensemble|razem|ogółem|celkem|spolu|összesen|yhteensä|i alt|toplam|ukupno|итого|всего|усього|разом|σύνολο"
    r"|合计|合計|总计|總計|総計|計|합계|계|المجموع|الإجمالي|סה.כ|कुल|jumlah|tổng|σ|∑"
    r"|(zwischen|end)summe|eindtotaal|totalsumma|общий итог|suma końcowa|celkový součet|végösszeg|genel toplam"
    r"|kaikki yhteensä|kokku|iš viso|kopā|skupaj|samtals|общо|укупно|всього"
    r"|γενικό άθροισμα|总数|共计|총합계|총계|รวม|tổng cộng|مجموع)\W*$",
    re.IGNORECASE,
)
MAYBE_TOTAL = _whole(
    r"(all|alle|both|tous|toutes|todos|todas|tutti|sum|summe|somme|suma|ensemble)( .*)?|tout|overall|margin|n( ?=)?|tot"
    r"|_t|alls|kaikki|ogolem|osszesen|im ganzen|σύνολα|کل|全体|전체|\(blank\)"
)
"""Totals only if they add up."""
OVERLAP = re.compile(
    r"\W*(of wh(ich|om)|thereof|darunter|davon|waarvan|varav|heraf|di cui|de los cuales|top[- ]?\d[- ]box)\b"
    r"|nett? ?[:-] |.*\(nett?\)$",
    re.IGNORECASE,
)
"""Labels of lines whose cases are in other lines too."""
SUMMARY = _whole(
    r"mean|average|median|sd|std\.? ?dev\w*|variance|min|max|mittel(wert)?|durchschnitt|moyenne|media|promedio"
    r"|(chi|χ)[- ]?(2|²|squared?)|df|p([- ]?value)?|answered|skipped"
)
SHARE = re.compile(
    r"%$|^%|\(%\)|\b(per ?cent\w*|pct|proportions?|prozent|anteil|pourcent\w*|porcent\w*)\b|^(share|prop)$",
    re.IGNORECASE,
)
DERIVED = _whole(
    r"moe|margin of error|s\.e\.?|std\.? ?err(or)?|standard error|cum|cum[. _]+(freq|perc|prop|count|%).*|[ck]umul.*"
    r"|(exp|expected|erwartet\w*|attendus?|esperad[oa]s?)([ _](count|freq\w*|ratio|häufigkeit))?|ratio|prob(ability)?"
    r"|rel(\.|ative) ?(freq|häufigkeit).*|(fréquence|frecuencia|frequenza) relativ."
)
"""Columns that are worked out from counts."""
NOTE = re.compile(
    r"(sources?|notes?|footnotes?|quellen?|stand|fuente|fonte|bron|remarques?|anmerkung\w*)\s*:"
    r"|(table|tableau|tabelle|tabla|tabella)\s+\w*\d\S*[:.] |©|# (?!of )|\*+ ?\w+ |.*\w ?:$",
    re.IGNORECASE,
)
