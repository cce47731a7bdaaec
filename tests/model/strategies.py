from hypothesis import strategies as st

from webapp.model.games.blackjack import INFO


def allowed(chosen):
    """Take the hole card away where early surrender needs that."""
    needs_none = chosen["surrender"].startswith("early") and chosen["hole_card"] == "peek"
    return INFO.rules(chosen | {"hole_card": "none"} if needs_none else chosen)


any_rules = st.fixed_dictionaries(
    {name: st.sampled_from(values) for name, values in INFO.options.items()}
).map(allowed)
ONE_CHANGE = [
    allowed(INFO.choices(f"{name}={value}"))
    for name, values in INFO.options.items()
    for value in values[1:]
]
