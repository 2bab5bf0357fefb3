"""A game's box: finding it, loading it, and explaining what is wrong with it."""
