"""Pictures with sliders. Module `weekNN` names its week's explorers in `__all__`.

Each is a function that returns an `Explorer`, and can be called with no arguments.
"""
