"""Tables that are not plain delimited text."""
