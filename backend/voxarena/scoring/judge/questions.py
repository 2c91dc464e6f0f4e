"""What the judge is asked about a call, a few turns to a request."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from voxarena.core.manifest import Manifest, TurnResult
from voxarena.core.rulings import Criterion
from voxarena.core.script import Evaluation
from voxarena.llm.base_model import Prompt
from voxarena.scoring.judge.instructions import INSTRUCTIONS
from voxarena.scoring.judge.transcript import Line, lines_of, opening_lines

TURNS_PER_REQUEST = 10


@dataclass(frozen=True)
class Question:
    turn: int
    """The index of the turn that keeps the ruling."""
    criterion: Criterion
    quotable: list[Line]
    evaluation: Evaluation | None = None
    of_call: bool = False


@dataclass(frozen=True)
class Hearing:
    """One request."""

    questions: dict[str, Question]
    prompt: Prompt


def hearings_of(manifest: Manifest) -> Iterator[Hearing]:
    """Each sees the call from its start to the last turn that it asks about."""
    heard = [("opening", opening_lines(manifest))]
    measured = [(n, turn) for n, turn in enumerate(manifest.turns) if turn.is_measured]
    for first in range(0, len(measured), TURNS_PER_REQUEST):
        questions: list[Question] = []
        for index, turn in measured[first : first + TURNS_PER_REQUEST]:
            own = lines_of(turn, manifest)
            heard.append((f"turn {index + 1}", own))
            agents = [line for line in own if line.speaker == "agent"]
            for criterion in _criteria(turn, manifest, heard):
                questions.append(
                    Question(index, criterion, own if criterion == "tool_choice" else agents)
                )
            latest_first = [line for _, lines in reversed(heard) for line in reversed(lines)]
            for evaluation, of_call in evaluations_of(index, manifest):
                questions.append(Question(index, "evaluation", latest_first, evaluation, of_call))
        if questions:
            numbered = {f"q{number}": each for number, each in enumerate(questions, 1)}
            yield Hearing(numbered, Prompt(_instructions(numbered), _material(manifest, heard)))


def evaluations_of(index: int, manifest: Manifest) -> list[tuple[Evaluation, bool]]:
    """With whether each is of the whole call, whose rulings the last turn keeps."""
    script = manifest.spec.script
    own = script.turns[index].evaluations if index < len(script.turns) else []
    is_last = all(turn.status == "not_taken" for turn in manifest.turns[index + 1 :])
    of_call = script.evaluations if is_last else []
    return [(each, False) for each in own] + [(each, True) for each in of_call]


def _criteria(
    turn: TurnResult, manifest: Manifest, heard: list[tuple[str, list[Line]]]
) -> Iterator[Criterion]:
    seen, spoke = manifest.spec.capabilities, bool(turn.transcript_output)
    if spoke and seen.prompt_visible and manifest.tools_seen:
        yield "hallucinations"
    if spoke and any(line.speaker == "tool" for _, lines in heard for line in lines):
        yield "faithfulness"
    could_call = turn.status == "answered" and manifest.spec.template.tools
    if manifest.tools_seen and (could_call or turn.tool_calls):
        yield "tool_choice"
    if spoke:
        yield "conciseness"


def _instructions(questions: dict[str, Question]) -> str:
    """The questions are the user's, so they go here. Nothing that was said in the call does."""
    listed = [
        {
            "question": key,
            "about": "the whole call" if each.of_call else f"turn {each.turn + 1}",
            "criterion": each.criterion,
        }
        | ({"requirement": each.evaluation.prompt} if each.evaluation else {})
        for key, each in questions.items()
    ]
    return f"{INSTRUCTIONS}\nQuestions:\n{json.dumps(listed, ensure_ascii=False)}"


def _material(manifest: Manifest, heard: list[tuple[str, list[Line]]]) -> str:
    """JSON, so that no text can close its own string and pose as another speaker."""
    brief, seen = manifest.spec.brief, manifest.spec.capabilities
    evidence = {
        "agent_prompt": brief.system_prompt if seen.prompt_visible else None,
        "agent_first_message": brief.first_message if seen.prompt_visible else None,
        "agent_tools": [tool.model_dump() for tool in brief.tools] if manifest.tools_seen else None,
        "transcript": [
            {"part": part, "lines": [{"speaker": x.speaker, "text": x.text} for x in lines]}
            for part, lines in heard
            if lines
        ],
    }
    return json.dumps(evidence, ensure_ascii=False)
