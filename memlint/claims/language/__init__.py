"""Reading one text: its words, values, clauses and class."""
