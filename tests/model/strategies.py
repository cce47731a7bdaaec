from hypothesis import strategies as st

from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.rules import Rules


def allowed(chosen):
    """Take the hole card away where early surrender needs that."""
    needs_none = chosen["surrender"].startswith("early") and chosen["hole_card"] == "peek"
    return Rules.chosen(chosen | {"hole_card": "none"} if needs_none else chosen).text


any_rules = st.fixed_dictionaries(
    {name: st.sampled_from(values) for name, values in INFO.rules.OPTIONS.items()}
).map(allowed)
ONE_CHANGE = [
    allowed(Rules().fields | {name: value})
    for name, values in INFO.rules.OPTIONS.items()
    for value in values[1:]
]
