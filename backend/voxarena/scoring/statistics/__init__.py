"""Pure functions over calls. The call is the unit: its turns are never taken as independent."""
