"""Tables: the Dataset type, the bundled catalogue and the reader of users' files."""
