"""A learner's folder of notebooks: opening it, scoring it and bringing it up to date."""
