"""Cards as tests write them: a suit's letter and a rank's, or W for the Weli."""

SUIT_LETTERS = "SHEL"
RANK_LETTERS = "789XUOKAW"
CODES = (*(suit + rank for suit in SUIT_LETTERS for rank in RANK_LETTERS[:8]), "W")


def parse(text):
    """Cards from their codes: `parse("HK S7 W")` is `[14, 0, 32]`."""
    return [CODES.index(code) for code in text.split()]
