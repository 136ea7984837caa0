"""The instructor's and maintainer's tools: build the notebooks, grade a class."""
