"""From data to pages: the template engine, languages, assets and charts."""
