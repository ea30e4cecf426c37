"""How long the random tests go on."""

import os


def rounds(usual):
    """THOROUGH=1 makes it three times as many."""
    return 3 * usual if os.environ.get("THOROUGH") else usual
