"""One HTML file that holds its charts and audio, and requests nothing."""
