"""These modules serve the lobby, the preferences, the glossary and the installed app."""
