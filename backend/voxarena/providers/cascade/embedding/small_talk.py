"""Utterances that ask for nothing."""

import re

from voxarena.providers.cascade.embedding.words import content_stems

_PLEASANTRIES = content_stems("""
    good morning afternoon evening day night bye goodbye perfect lovely wonderful brilliant nice
    fine cheers lot help helpful everything nothing else today see soon later care take sounds
    alright yeah yep hmm mm uh huh um doing appreciate calling time awesome excellent bunch
    stop hold hang second moment enough repeat say said pardon come""")
_REPLIES = {
    r"\b(repeat|pardon|(say|come) .*again)\b": None,
    r"\b(good ?bye|bye|good night|that's (all|everything|it)|that is all|nothing else)\b": (
        "You're welcome. Thank you for calling, goodbye!"
    ),
    r"\b(thanks?|cheers|appreciate)\b": "You're welcome. Is there anything else?",
    r"\b(hello|hi|hey|good (morning|afternoon|evening))\b": "Hello! How can I help you today?",
    r"\b(stop|wait|hold on|hang on|never mind|enough)\b": "Of course. Go ahead.",
    r"^\W*((ok(ay)?|al+ ?right|great|perfect|yeah|hmm|mm|uh|huh|um)\W*)+$": "Anything else?",
}


def small_talk(text: str, last_reply: str) -> str | None:
    if content_stems(text) - _PLEASANTRIES or re.search(r"\b(it|them) (on|off|up)\b|\bwhat", text):
        return None
    for pattern, reply in _REPLIES.items():
        if re.search(pattern, text, re.IGNORECASE):
            return reply or last_reply or None
    return None
