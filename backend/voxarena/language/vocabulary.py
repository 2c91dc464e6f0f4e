"""The English words that say what a number beside them means."""

from voxarena.language.tokens import word_set

MONTHS = word_set(
    "january february march april may june july august september october november december "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
CURRENCIES = {
    word: currency
    for currency, words in {
        "$": "$ dollar dollars buck bucks usd",
        "€": "€ euro euros eur",
        "£": "£ pound pounds quid gbp",
        "¥": "¥ yen jpy",
        "₹": "₹ rupee rupees inr",
    }.items()
    for word in words.split()
}
CENTS = word_set("cent cents ¢ pence penny")
UNITS = word_set(
    "kb mb gb tb kbps mbps gbps mhz ghz kw kwh w kg g mg lb lbs oz ml km cm mm ft mi mph f c x "
    "s sec secs min mins h hr hrs mo yr gig gigs am pm usd eur gbp st nd rd th "
    "second minute hour day night week month year inch ounce gigabyte megabyte degree mile"
)
PLURAL_UNITS = frozenset(f"{unit}s" for unit in UNITS if len(unit) > 2) | {"inches"}
FUNCTION_WORDS = word_set(
    "a an the and or but so if then to till until through on in at for with without of from by as "
    "is are was were be will would can could should has have had do does that this these those "
    "which when i you we it they he she my your our their its 's please each every per plus "
    "after before under instead too also only sharp today tonight tomorrow yesterday next daily "
    "works work sounds suits okay ok now right altogether total including not there here "
    "monday tuesday wednesday thursday friday saturday sunday "
    "mondays tuesdays wednesdays thursdays fridays saturdays sundays weekdays weekends"
)
"""Words that cannot be the thing that a number counts."""


def is_countable(word: str) -> bool:
    return word.isalpha() and word not in FUNCTION_WORDS and word not in MONTHS
