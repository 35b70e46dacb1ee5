"""Makes a move of either Tichu game on the page, by pointing."""

from playwright.sync_api import expect

from support.clicking import by_pointer, read_result


def control(page, key):
    return page.locator(f'.table [data-key="{key}"]').first


def click_move(page, move, press=by_pointer):
    """`move` is in notation, as `legal` has it. `press` may work a control in another way, such as by keyboard."""
    verb, *words = move.split()
    read_result(page, press)
    if verb == "give":
        keys = [*words, "Give"]
    elif verb == "play":
        keys = _play(page, words, press)
    else:
        keys = [move]
    for key in keys:
        press(control(page, key))
    if verb in ("grand", "tichu"):
        press(page.get_by_role("dialog").get_by_role("button", name="Call"))


def _play(page, words, press):
    """Selects exactly the play's cards, and gives the keys that are left to press."""
    clauses = {word: words[at + 1] for at, word in enumerate(words) if word in ("as", "wish")}
    named = words[: len(words) - 2 * len(clauses)]
    cards = {word.partition("=")[0] for word in named}
    expect(control(page, "play")).to_be_visible()
    selected = page.locator('.hand [aria-pressed="true"]').evaluate_all("cards => cards.map(card => card.dataset.key)")
    for card in sorted(cards ^ set(selected)):
        press(control(page, card))
    # The page asks for the kind and for the Phoenix's rank only where there is a choice.
    for key in (f"kind {clauses.get('as', 'ordinary')}", *(word.replace("=", " ") for word in named if "=" in word)):
        if control(page, key).count():
            press(control(page, key))
    return [f"wish {clauses['wish']}", "play"] if "wish" in clauses else ["play"]
