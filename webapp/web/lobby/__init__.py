"""The lobby, the preferences, the glossary and the installed app."""
