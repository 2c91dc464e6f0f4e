"""The line and the caller. A call knows no database and scores nothing."""
