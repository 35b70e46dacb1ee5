import pytest

pytest.register_assert_rewrite("support.nodes")

from support.nodes import nodes  # noqa: E402

__all__ = ["nodes"]
