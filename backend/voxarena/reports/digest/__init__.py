"""A verdict put in words and tables, which the HTML and Markdown reports both lay out."""
