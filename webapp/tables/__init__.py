"""This package runs live tables. It joins the model, the store and the coach, and knows no HTTP."""
