"""Making a move of Shanghaien or Jolly & Roger on the page, as a visitor does."""

from playwright.sync_api import expect


def by_pointer(button):
    """The pointer comes from elsewhere, so the click is never the second half of a double tap."""
    button.page.mouse.move(0, 0)
    button.click()


def read_result(page, press=by_pointer):
    """Goes on to the table, if the result of a round or a hand is in its place."""
    go_on = page.locator(".result").get_by_role("button", name="Continue")
    expect(page.locator("section.table:visible").or_(go_on)).to_be_visible()
    if go_on.count():
        press(go_on)


def click_move(page, kind, notation, press=by_pointer):
    """Returns when the table shows the result. `press` works each button: `by_keyboard` uses no pointer."""
    table = page.locator("section.table")
    idle = page.locator("section.table:not([aria-busy=true])")
    read_result(page, press)
    expect(idle).to_be_visible()
    version = None
    for button in _BUTTONS[kind](table, *notation.split()):
        button.wait_for()  # Only now is the table sure to show the step at which the move is made.
        version = version or table.get_attribute("data-version")
        press(button)
    expect(idle).not_to_have_attribute("data-version", version)


def by_keyboard(button):
    keyboard = button.page.keyboard
    keyboard.press("Shift")  # After another key, Enter is no repeat.
    for _ in range(100):
        if button.evaluate("button => button === document.activeElement"):
            return keyboard.press("Enter")
        follows = (
            "button => button.compareDocumentPosition(document.activeElement) === Node.DOCUMENT_POSITION_FOLLOWING"
        )
        keyboard.press("Shift+Tab" if button.evaluate(follows) else "Tab")
    raise AssertionError(f"Tab does not reach {button}")


def _keyed(table, *words):
    return table.locator(f'button[data-key="{" ".join(words)}"]').first


def _labelled(table, label):
    return table.locator(f'button[aria-label="{label}"]').first


def _spoken(tile):
    return f"{tile[:-1]} {tile[-1]}"


def _shanghaien(table, verb, *rest):
    if verb == "joker":
        yield _keyed(table, verb, rest[-1])
    elif rest and rest[-1] in ("left", "right"):
        yield _keyed(table, verb, *rest[:-1])
    yield _keyed(table, verb, *rest)


def _jolly_roger(table, verb, *rest):
    if verb == "split":
        for tile in rest[rest.index("/") + 1 :]:
            yield _labelled(table, f"Move {_spoken(tile)} to group 2")
        yield _keyed(table, verb)
        return
    if verb != "pick":
        yield _labelled(table, f"Play {_spoken(rest[0])}")
    yield _keyed(table, verb, *rest)


_BUTTONS = {"shanghaien": _shanghaien, "jolly-roger": _jolly_roger}
