"""Explanations and trees as HTML, Markdown, LaTeX, Python and CSV. Each escapes users' text."""
