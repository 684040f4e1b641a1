import sys
from contextlib import ExitStack, closing

import pytest

from gazeplug.sources import background, pupil
from gazeplug.sources.lsl import source as lsl
from tests.sources import standins
from tests.sources.standin_lsl import Lsl


@pytest.fixture(autouse=True)
def no_real_lsl(monkeypatch):
    """The real pylsl would search the network."""
    monkeypatch.setitem(sys.modules, "pylsl", None)


@pytest.fixture
def stand_in(monkeypatch, tmp_path_factory):
    """Starts the stand-in for a kind of source, with the sources' waits cut short."""
    monkeypatch.setattr(background.BackgroundSource, "patience", 0.1)
    monkeypatch.setattr(background, "_LAST_RETRY", 0.1)
    monkeypatch.setattr(lsl, "_SEARCH_FOR", 0.0)
    monkeypatch.setattr(pupil, "_ASK_EVERY", 0.2)
    makers = {
        "gazepoint": standins.Gazepoint,
        "lsl": Lsl,
        "pupil": standins.Pupil,
        "tobii": lambda major=4: standins.Tobii(tmp_path_factory.getbasetemp(), major),
        "udp": standins.Udp,
    }
    with ExitStack() as started:

        def start(kind, **settings):
            made = started.enter_context(closing(makers[kind](**settings)))
            if kind == "lsl":
                monkeypatch.setitem(sys.modules, "pylsl", made)
            return made

        yield start


@pytest.fixture
def tracker(request, stand_in):
    return stand_in(request.param)
