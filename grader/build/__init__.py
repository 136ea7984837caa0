"""From a week's one source to its solution notebook, learner notebook and stored check data."""
