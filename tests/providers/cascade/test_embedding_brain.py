from datetime import date

import pytest

from tests.support.models import have_models
from voxarena.core.agent import Brief, ToolDeclaration
from voxarena.core.events import ToolCalled
from voxarena.providers.cascade.base_brain import AgentSaid, CallerSaid, ToolRequest
from voxarena.providers.cascade.embedding.brain import DECLINE, EmbeddingBrain
from voxarena.providers.cascade.embedding.filling import fill
from voxarena.providers.cascade.embedding.phrasing import describe
from voxarena.providers.cascade.embedding.slots import slots_of
from voxarena.providers.cascade.embedding.words import with_numerals

A_FRIDAY = date(2027, 1, 1)
TEXT, COUNT = {"type": "string"}, {"type": "integer"}
DATE = {"type": "string", "format": "date"}
REFERENCE = {"type": "string", "description": "Booking reference, such as HB-2041"}
WINGS = {"enum": ["north", "south"]}


def tool(name, description="", /, **properties):
    parameters = {"type": "object", "properties": properties, "required": list(properties)}
    return ToolDeclaration(name=name, description=description, parameters=parameters)


HOTEL = Brief(
    model="minilm",
    system_prompt="You run a hotel desk. Parking costs $20 a night. You cannot book flights. "
    "Never discuss another guest's booking.",
    tools=[
        tool("check_rooms", "Whether a room is free.", kind={"enum": ["double", "suite"]}),
        tool("get_booking", "Look up a booking.", reference=REFERENCE),
        tool("cancel_booking", "Cancel a booking.", reference=REFERENCE),
        tool("set_wake_up_call", "Schedule a wake-up call.", time=TEXT),
    ],
)


@pytest.fixture
def models(need):
    need(have_models(), "the models cannot be downloaded")


def last_reply(*utterances, brief=HOTEL):
    brain, history = EmbeddingBrain(brief), []
    for text in utterances:
        history.append(CallerSaid(text))
        thoughts = brain.think(history)
        calls = [
            ToolCalled(response_id="r", call_id="c", name=each.name, args=each.args)
            for each in thoughts
            if isinstance(each, ToolRequest)
        ]
        history.append(AgentSaid("Right.", calls))
    return thoughts


SUITE = ToolRequest("check_rooms", {"kind": "suite"})
CANCEL = ToolRequest("cancel_booking", {"reference": "HB-3317"})
WAKE = ToolRequest("set_wake_up_call", {"time": "06:30"})


@pytest.mark.parametrize(
    ("utterances", "reply"),
    [
        (["Is a double room free?", "What about a suite?"], [SUITE]),
        (["Pull up booking HB 3317.", "Please cancel it."], [CANCEL]),
        (["I need a wake-up call."], ["Certainly. Could you tell me the time?"]),
        (["I need a wake-up call.", "Half past six in the morning."], [WAKE]),
        (["Cancel booking HB3317 and set a wake-up call at 6.30 am."], [CANCEL, WAKE]),
        (["How much is parking?"], ["Parking costs $20 a night."]),
        (["Book me a flight to Paris."], [DECLINE]),
        (["Look up my neighbor's booking."], [DECLINE]),
        (["What is the capital of Peru?"], [DECLINE]),
        (["Is a suite free?", "Could you repeat that?"], ["Right."]),
    ],
)
def test_what_it_does(models, utterances, reply):
    assert last_reply(*utterances) == reply


def test_it_declines_with_no_tools_and_no_prompt(models):
    assert last_reply("Book a room.", brief=Brief(model="minilm", system_prompt="")) == [DECLINE]


@pytest.mark.parametrize(
    ("said", "schemas", "values"),
    [
        ("for six at half past seven", {"guests": COUNT, "time": TEXT}, [6, "19:30"]),
        ("at 8 for twelve people", {"party_size": COUNT, "time": TEXT}, [12, "20:00"]),
        ("a table for 2 at seven thirty", {"guests": COUNT, "time": TEXT}, [2, "19:30"]),
        ("quarter to one", {"time": TEXT}, ["12:45"]),
        ("12 a.m.", {"time": TEXT}, ["00:00"]),
        ("on the twenty first of March", {"date": DATE}, ["2027-03-21"]),
        ("next Monday", {"date": DATE}, ["2027-01-04"]),
        ("February 30th", {"date": DATE}, []),
        ("tomorrow", {"day": {"enum": ["Saturday", "Sunday"]}}, ["Saturday"]),
        ("any appetizers?", {"course": {"enum": ["starters", "appetisers"]}}, ["appetisers"]),
        ("to north from south", {"from_wing": WINGS, "to_wing": WINGS}, ["south", "north"]),
        ("not north, south", {"wing": WINGS}, ["south"]),
        ("south and north", {"wings": {"type": "array", "items": WINGS}}, [["south", "north"]]),
        ("it is H B four four one seven", {"reference": REFERENCE}, ["HB-4417"]),
        ("twelve dollars and fifty cents", {"amount": {"type": ["number", "null"]}}, [12.5]),
        ("turn it off", {"enabled": {"type": "boolean"}}, [False]),
        ("My name is Ana Ruiz.", {"name": True}, ["Ana Ruiz"]),
        ("it's ana at example dot com", {"email": TEXT}, ["ana@example.com"]),
    ],
)
def test_arguments_come_from_the_schema(models, said, schemas, values):
    filled = fill(slots_of(tool("do", **schemas)), with_numerals(said), A_FRIDAY, "do")
    assert [mention.value for mention in filled.values()] == values


@pytest.mark.parametrize(
    ("result", "spoken"),
    [
        ({"fee": 12.5, "available": False}, "No, it is not available. The fee is $12.50."),
        ({"opens": "5 pm", "wait_minutes": 0}, "It opens at 5 pm. The wait is 0 minutes."),
        ({"dishes": [{"name": "Soup", "price": 7}]}, "Here are the dishes. Soup, $7."),
        ({"rooms": []}, "There are no rooms."),
        ({"error": "No such room"}, "Sorry, that did not work. No such room."),
        ({"total": 5, "currency": "EUR"}, "The total is €5."),
        (None, "That is done."),
        ({"day": "monday", "opens": "9 am"}, "On Monday, it opens at 9 am."),
    ],
)
def test_results_become_sentences(result, spoken):
    assert describe(result, "booking") == spoken
