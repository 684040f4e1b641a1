"""Fits the parameters of `fused` on photographs, games and scripted interfaces together.

    python -m benchmarks.fit --data FOLDER

It fits three times: on everyone, which gives the defaults in gazeplug/estimate/fused/parameters.py, and
without the even and the odd people, which gives benchmarks/fit/left_out.json. Each search starts from the
present defaults. It takes about a quarter of an hour on two cores.
"""

import argparse
import json
import re
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.fit.search import LEFT_OUT
from benchmarks.fit.stages import fit
from gazeplug.estimate.fused import parameters


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        everyone, *folds = pool.map(fit, [data] * 3, (None, 0, 1))
    LEFT_OUT.write_text(json.dumps(folds, indent=1) + "\n", encoding="utf-8")
    source = Path(parameters.__file__)
    text = source.read_text(encoding="utf-8")
    text = re.sub(
        r"(\w+): float = .*", lambda found: f"{found[1]}: float = {float(everyone[found[1]])}", text
    )
    source.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
