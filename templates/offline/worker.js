const SETTINGS = {{ settings|tojson }};
{{ script }}
