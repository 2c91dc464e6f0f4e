"""Finds the branches of a script that could not be followed."""

from voxarena.catalog.document import Document, Node, suggest
from voxarena.core.script import END, Script, Turn, When


def check_branch(document: Document, node: Node, turn: Turn) -> None:
    kind = turn.behavior.type
    if turn.when == When():
        raise document.error(node.at("when"), f"'when' needs one of {', '.join(When.model_fields)}")
    if turn.when and turn.behavior.comes_in:
        cause = f"a {kind} comes before the reply is known; put 'when' on the turn before it"
        raise document.error(node.at("when"), cause)
    if turn.goto and turn.behavior.is_aside:
        raise document.error(node.at("goto"), f"put 'goto' on the turn before the {kind}")


def check_gotos(document: Document, nodes: list[Node], script: Script) -> None:
    places = {turn.id: index for index, turn in enumerate(script.turns)}
    for index, (turn, node) in enumerate(zip(script.turns, nodes, strict=True)):
        if turn.goto is None:
            continue
        _, following = script.after(index)
        if following and following.behavior.comes_in:
            cause = f"the barge-in {following.id} belongs to this turn; put 'goto' on it"
        elif turn.goto not in places:
            if turn.goto.casefold() == END:
                continue
            cause = f"no turn has the id {turn.goto!r:.80}; {suggest(turn.goto, [*places, END])}"
        elif places[turn.goto] <= index:
            cause = "'goto' leads only to a later turn, so that every call ends"
        elif script.turns[places[turn.goto]].behavior.comes_in:
            cause = f"{turn.goto} comes in on the turn before it, so 'goto' cannot lead to it"
        else:
            continue
        raise document.error(node.at("goto"), cause)
