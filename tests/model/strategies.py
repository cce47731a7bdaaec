from hypothesis import strategies as st

from webapp.model.games.blackjack import INFO

any_rules = st.fixed_dictionaries(
    {name: st.sampled_from(values) for name, values in INFO.options.items()}
).map(INFO.rules)
