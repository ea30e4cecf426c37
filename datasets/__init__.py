"""The bundled tables. README.md in this folder credits them."""
