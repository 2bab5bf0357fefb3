from tests.kit.games import EXAMPLES

NAMES = ["hoax", "hearts", "liars_dice", "backgammon", "hex", "lanterns", "salt_road", "claims"]
PARTS_EXAMPLES = [EXAMPLES / f"{name}.py" for name in NAMES]
