"""Lets import-linter read the packages under `decklog`, each of which has a folder of its own.

It accepts such packages only under a namespace package, so `decklog` is made one for its run. It has no setting that
loads a module, but it does load the contract types that pyproject.toml names.
"""

import sys
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec

from importlinter.contracts.layers import LayersContract

__all__ = ["LayersContract"]

sys.modules["decklog"] = module_from_spec(ModuleSpec("decklog", None, is_package=True))
