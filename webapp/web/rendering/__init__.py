"""These modules turn data into pages: the template engine, wording, assets and charts."""
