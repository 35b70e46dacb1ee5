"""`make quick` runs these tests, so they need nothing but Python. The browser is out of their reach already."""

import pytest


@pytest.fixture
def postgres():
    pytest.fail("A test that needs PostgreSQL belongs in tests/services.")


@pytest.fixture
def redis():
    pytest.fail("A test that needs Redis belongs in tests/services.")
