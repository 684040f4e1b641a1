"""The card game, played from outside by looking at its picture."""

from tests.examples.running import EXAMPLES, running

IVORY, WHITE = [255, 255, 240], [255, 255, 255]
CENTRES = [(135 + 230 * column, 110 + 200 * row) for row in range(3) for column in range(4)]


def faces(game):
    """The colour of each card that lies face up, by its centre."""
    picture = game.grab()
    return {(x, y): tuple(picture[y, x]) for x, y in CENTRES if picture[y, x - 80].tolist() == IVORY}


def test_dwell_turns_a_card_through_a_simulated_webcam_and_clicks_finish_the_game(display, tmp_path):
    with running(display, tmp_path, EXAMPLES / "pairs.py", "mouse:webcam,seed=1") as game:
        assert not faces(game)
        game.point(*CENTRES[5])
        assert list(game.until(lambda: faces(game))) == [CENTRES[5]]

        game.xdotool("windowfocus", game.id, "key", "Tab")
        game.until(lambda: (game.grab()[228:236, 300:400] == WHITE).all((1, 2)).any())  # the focus's outline
        game.key("Tab")

        def click(centre):
            # The pointer is also the eye, so it leaves at once.
            game.xdotool("mousemove", "--window", game.id, *centre, "click", 1, "mousemove", 1599, 999)
            return game.until(lambda: faces(game).get(centre))

        suits = {centre: click(centre) for centre in CENTRES}
        assert sorted(map(list(suits.values()).count, suits.values())) == [2] * 12
        while len(up := faces(game)) < 12:
            shown = list(up.values())
            wanted = shown if len(up) % 2 else suits.values()  # the mate of a lone card, or any
            click(next(centre for centre in CENTRES if centre not in up and suits[centre] in wanted))
        game.key("space")
        game.until(lambda: not faces(game))
        game.quit()
