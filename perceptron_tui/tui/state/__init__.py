"""All that the app remembers, and every change to it. Nothing here knows of widgets."""
