"""A text model's verdicts on a scored call. They add to the rules', and erase nothing."""
