"""Pictures with sliders. Module `weekNN` names its week's explorers in `__all__`.

Each is a function that returns an `Explorer`, and can be called with no arguments.

Module `weekNN_data` makes the lesson's data. A class's answers to that week may read it, so it
holds no answer to them. The engine cannot be called there while they are marked.
"""
