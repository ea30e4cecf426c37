"""What stands between Textual and a real terminal: flow control, key order, colours, ASCII and signals."""
