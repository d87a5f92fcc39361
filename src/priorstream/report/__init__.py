"""Results for people: wording, and a self-contained HTML page."""
