"""Results as JUnit, Markdown and terminal output."""
