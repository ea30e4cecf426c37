"""The one table of keys. It feeds the bindings, the footer, the help and the palette."""
