"""Tables: the Dataset type and the bundled catalogue."""
