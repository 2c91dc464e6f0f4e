"""Results as JUnit, HTML, Markdown, CSV and terminal output."""
