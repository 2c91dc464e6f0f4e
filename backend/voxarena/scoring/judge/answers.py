"""The judge's answers, and the checks that they pass before they are believed."""

from collections import Counter
from typing import Literal

from pydantic import BaseModel, ConfigDict

from voxarena.core.rulings import Ruling
from voxarena.core.text import one_line
from voxarena.scoring.judge.questions import Hearing, Question
from voxarena.scoring.judge.transcript import find_quotation

_LONGEST_REASON = 600

Rulings = list[tuple[Question, Ruling]]


class Answer(BaseModel):
    model_config = ConfigDict(extra="forbid")

    # In this order, so that a model has its evidence before it decides.
    question: str
    quotations: list[str]
    reason: str
    verdict: Literal["pass", "fail"]


class Answers(BaseModel):
    model_config = ConfigDict(extra="forbid")

    answers: list[Answer]


class Unsound(Exception):
    """Its message holds none of the model's words, so it may be put to the model."""


def rulings_in(answers: Answers, hearing: Hearing) -> Rulings:
    """All or none: a judge that invented one quotation is not believed on the rest."""
    given = Counter(answer.question for answer in answers.answers)
    for key, question in hearing.questions.items():
        if given[key] != 1:
            amount = "more than one" if given[key] else "no"
            raise Unsound(f"it gave {amount} verdict on {_named(key, question)}")
    if given.keys() - hearing.questions.keys():
        raise Unsound("it answered a question that was not asked")
    by_key = {answer.question: answer for answer in answers.answers}
    return [(each, _ruling(by_key[key], each)) for key, each in hearing.questions.items()]


def _ruling(answer: Answer, question: Question) -> Ruling:
    named = _named(answer.question, question)
    if not (reason := one_line(answer.reason)) or not answer.quotations:
        raise Unsound(f"it gave no {'quotation' if reason else 'reason'} for {named}")
    found = [find_quotation(quoted, question.quotable) for quoted in answer.quotations]
    if None in found:
        raise Unsound(f"a quotation for {named} is not in that part of the transcript")
    return Ruling(
        criterion=question.criterion,
        name=question.evaluation.name if question.evaluation else question.criterion,
        scope="call" if question.of_call else "turn",
        passed=answer.verdict == "pass",
        advisory=question.criterion in ("tool_choice", "conciseness"),
        reason=reason[:_LONGEST_REASON],
        quotations=list(dict.fromkeys(filter(None, found))),
    )


def _named(key: str, question: Question) -> str:
    about = "the call" if question.of_call else f"turn {question.turn + 1}"
    return f"{key} ({question.criterion}, {about})"
