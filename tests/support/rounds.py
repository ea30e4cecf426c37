"""How long the random tests go on."""

import os


def rounds(usual):
    """THOROUGH=1 makes it five times as many."""
    return 5 * usual if os.environ.get("THOROUGH") else usual
