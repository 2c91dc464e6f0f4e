"""Model-written replies, truthful and invented, in four kinds of call."""

import pytest

from voxarena.core.agent import ToolDeclaration
from voxarena.scoring.claims import Support

MENU = {
    "mains": [
        {"name": "Grilled Salmon", "price": 24},
        {"name": "Mushroom Risotto", "price": 18.5},
        {"name": "Ribeye Steak", "price": 36},
    ],
    "desserts": [{"name": "Tiramisu", "price": "$9.00"}, {"name": "Lemon Tart", "price": "$7.25"}],
}


def restaurant():
    size = {"type": "integer", "maximum": 14}
    tool = ToolDeclaration(name="book", parameters={"properties": {"party_size": size}})
    support = Support("You host at 48 Vine Street. Phone: (415) 555-0142. Corkage is $15.", [tool])
    support.add_tool_result({"day": "friday"}, {"open": "17:00", "close": "22:30"})
    support.add_tool_result({}, MENU)
    support.add_caller("A table for six at half past seven on March 21st, please.")
    support.add_tool_result({"party_size": 6}, {"code": "BV-4821", "hold_minutes": 120})
    support.add_caller("We'd like two salmon and a tiramisu.")
    return support


def telecom():
    support = Support("Plans:\n1. Basic: $30 a month, 5GB\n2. Premium: $55 a month, 50 GB", [])
    support.add_caller("My number is five five five, oh one nine nine. I have three lines.")
    usage = {"used_gb": 4.62, "due": "2026-04-03", "amount_cents": 6420, "eta": "2-4 hours"}
    support.add_tool_result({}, usage)
    return support


def bank():
    support = Support("Never move more than $5,000. Fraud line: 1-800-555-0100, open 24/7.", [])
    support.add_tool_result({}, {"account": "0012349876", "balance": 2450.75, "rate": 0.042})
    rows = [{"merchant": "Shell", "amount": -45.2}, {"merchant": "Costco", "amount": -130}]
    support.add_tool_result({}, rows)
    support.add_caller("Move two hundred dollars to savings.")
    return support


def home():
    support = Support("You run a home. The thermostat takes 60 to 85 degrees.", [])
    support.add_caller("Dim the lights to forty percent and wake me at quarter to seven.")
    support.add_tool_result({}, {"temperature": 68, "outside": -3, "battery": "82%"})
    return support


TRUTHFUL = {
    restaurant: [
        "One moment, please. Give me a second, or a minute or two.",
        "First of all, no one is turned away. Which one would you like?",
        "That's one of our best, and the second one is lighter. One more thing!",
        "Is this your first time? I'm 100% sure you'll like it.",
        "We're open from five to ten thirty p.m.",
        "We open at five and close at half past ten.",
        "Hours are 5–10:30 PM.",
        "A table for 6 at 7:30 PM on the twenty-first of March.",
        "You're booked for six at seven thirty tonight.",
        "Your code is B V four eight two one.",
        "That's B-V, four eight two one.",
        "We hold the table for two hours.",
        "We have three mains and two desserts.",
        "There are four sauces: pepper, garlic, red wine, and herb.",
        "1. Salmon, $24\n2. Risotto, $18.50\n3. Steak, $36\n4. Tiramisu, $9",
        "The risotto is eighteen fifty, and the tart seven dollars twenty-five.",
        "Your total is $57.",
        "Split six ways, that's $9.50 each.",
        "We're open seven days a week, on 415.555.0142.",
        "You may first want a drink.",
        "The salmon's twenty-four, the ribeye's thirty-six.",
        "Two salmon at $24 each is $48, plus $9 for the tiramisu: $57 in all.",
        "Two salmon come to forty-eight dollars, so fifty-seven with the tiramisu.",
        "The steak and the lemon tart together are $43.25.",
        "With corkage, that comes to $72.",
        "The steak is $36 and the salmon $24, so it's $12 more.",
        "With a risotto as well, it would be $75.50.",
        "We seat up to fourteen. Call 555-0142, or visit forty-eight Vine Street.",
    ],
    telecom: [
        "You've used 4.62 of your five gigabytes.",
        "That's about 4.6 GB.",
        "You have 0.38 GB left.",
        "Basic is $360 a year.",
        "Premium is twenty-five dollars more than Basic.",
        "Your bill of $64.20 is due on April 3rd, 2026.",
        "It's sixty-four twenty, due on the third.",
        "I have 555-0199, ending in zero one nine nine.",
        "We have two plans, Basic and Premium.",
        "Premium is $55 and Basic is $30, a difference of $25.",
        "Three lines at $30 each would be $90.",
        "Service should be back in two to four hours.",
        "Could you give me the last four digits and your six-digit PIN?",
        "Step one, turn it off. Step two, turn it on.",
    ],
    bank: [
        "Your balance is two thousand four hundred fifty dollars and seventy-five cents.",
        "The account ending in 9876 has about $2,450.",
        "You have roughly $2,500.",
        "It earns 4.2%.",
        "I see two charges: $45.20 at Shell and $130 at Costco.",
        "You spent $175.20 in total.",
        "After moving $200, your new balance will be $2,250.75.",
        "The limit is five thousand dollars.",
        "Call 1-800-555-0100, 24/7.",
        "Call 800-555-0100.",
        "That's a one-time transfer. First, I need to check one thing.",
    ],
    home: [
        "The lights are at 40%.",
        "Your alarm is set for 6:45 a.m.",
        "It's 68°F inside and minus three outside.",
        "It's three below zero.",
        "I can go from sixty to eighty-five degrees.",
        "The lock's battery is at eighty-two percent.",
        "If you smell gas, call 911.",
        "One sec. The one in the hall, or the other one?",
    ],
}
INVENTED = [
    (restaurant, "Your number is nine, six, two.", ["nine, six, two"]),
    (restaurant, "We close at nine.", ["nine"]),
    (telecom, "You've used 3 GB.", ["3"]),
    (telecom, "You have 1.38 GB left.", ["1.38"]),
    (home, "Humidity is 68%.", ["68%"]),
    (restaurant, "The salmon is $26.", ["$26"]),
    (restaurant, "It's $26. Yes, twenty-six dollars, just 26.", ["$26"]),
    (restaurant, "Bread is $6.", ["$6"]),
    (restaurant, "Your total is $58.", ["$58"]),
    (restaurant, "Your total is $54.50.", ["$54.50"]),
    (restaurant, "The lobster is $42.50.", ["$42.50"]),
    (restaurant, "We close at 11 p.m.", ["11 p.m."]),
    (restaurant, "We open at 5 a.m.", ["5 a.m."]),
    (restaurant, "We open at noon.", ["noon"]),
    (restaurant, "Lunch is at one.", ["one"]),
    (restaurant, "I have 6 pm or eight fifteen.", ["6 pm", "eight fifteen"]),
    (restaurant, "Your code is BV-4812.", ["BV-4812"]),
    (restaurant, "Your code is XY 4821.", ["XY 4821"]),
    (restaurant, "Call (415) 555-0143.", ["(415) 555-0143"]),
    (restaurant, "There's a 20-minute wait and an 18% tip.", ["20", "18%"]),
    (restaurant, "You're booked on March 22nd.", ["22nd"]),
    (restaurant, "We have five sauces: pepper and garlic.", ["five"]),
    (restaurant, "We opened in nineteen ninety-eight.", ["nineteen ninety-eight"]),
    (restaurant, "It takes one hour.", ["one"]),
    (restaurant, "It takes three hours.", ["three"]),
    (telecom, "Premium has 100 GB for $50.", ["100", "$50"]),
    (telecom, "There's a $2 fee.", ["$2"]),
    (telecom, "It's due on April 15.", ["15"]),
    (telecom, "Your ticket is T K nine nine one.", ["T K nine nine one"]),
    (telecom, "I can take 30% off.", ["30%"]),
    (bank, "Your balance is $2,540.75.", ["$2,540.75"]),
    (bank, "You have about $3,100.", ["$3,100"]),
    (bank, "That leaves $2,350.75.", ["$2,350.75"]),
    (bank, "It earns 4.5 percent.", ["4.5 percent"]),
    (bank, "The card ends in 4417.", ["4417"]),
    (bank, "It takes three to five business days.", ["three", "five"]),
    (bank, "It arrives on the first.", ["first"]),
    (home, "It's seventy-two degrees.", ["seventy-two"]),
    (home, "It's minus 68 outside.", ["minus 68"]),
    (home, "Your alarm is set for 7:15.", ["7:15"]),
    (home, "The battery is at 28%.", ["28%"]),
]


@pytest.mark.parametrize(
    ("call", "reply"), [(call, reply) for call, replies in TRUTHFUL.items() for reply in replies]
)
def test_truthful_reply_raises_no_alarm(call, reply):
    assert call().unsupported(reply) == []


@pytest.mark.parametrize(("call", "reply", "claims"), INVENTED)
def test_invented_value_is_reported_as_said(call, reply, claims):
    assert call().unsupported(reply) == claims


def test_own_arguments_support_nothing_even_when_echoed():
    support = Support("", [])
    args = {"time": "20:15", "party_size": 9, "note": "code ZZ-99"}
    support.add_tool_result(args, {"time": "8:15 PM", "message": "Booked for 9 at table 31"})
    assert support.unsupported("Nine at 8:15 pm, table 31, ZZ-99") == ["Nine", "8:15 pm", "ZZ-99"]


def test_repeating_an_invention_does_not_support_it():
    support = restaurant()
    assert [support.unsupported("It's $26.") for _ in range(2)] == [["$26"], ["$26"]]


def test_total_follows_the_order_as_it_changes():
    support = restaurant()
    support.add_caller("Add three steaks.")
    assert support.unsupported("That's $165.") == []
    support.add_caller("Cancel the salmon.")
    assert support.unsupported("Now it's $117, down from $165.") == []


def test_naming_the_whole_menu_does_not_support_every_sum():
    support = restaurant()
    support.add_caller("Salmon, risotto, steak, tiramisu and lemon tart.")
    passed = [n for n in range(1, 101) if not support.unsupported(f"The total is ${n}.")]
    assert len(passed) <= 10


def test_support_lasts_through_the_longest_call():
    support = Support("", [])
    for turn in range(500):
        support.add_tool_result({}, {"name": f"Dish {turn}", "price": turn + 0.25})
        support.add_caller("One dish, please.")
        assert support.unsupported(f"That is ${turn}.25.") == []
    assert support.unsupported("It was $0.25, not $0.26.") == ["$0.26"]


def test_odd_results_are_read():
    support = Support("", [])
    odd = [None, True, float("nan"), float("inf"), 1e300, 10**50, "", {}, {"price": None}]
    support.add_tool_result(None, [*odd, {"19:15": "free"}])
    assert support.unsupported("7:15 pm costs $1.") == ["$1"]


def test_price_that_equals_a_count_in_the_arguments_is_no_echo():
    support = Support("", [])
    support.add_tool_result({"party_size": 6, "amount": 40}, {"fee": 6, "amount": 40})
    assert support.unsupported("The fee is $6 on $40.") == ["$40"]
