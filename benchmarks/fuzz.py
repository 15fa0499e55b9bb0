"""Bad input, at length. It exits with 1 on a 500, a hang or a traceback.

python -m benchmarks.fuzz readers [--files 2000] [--only WORD]
python -m benchmarks.fuzz api [--examples 25]      # needs uv, which fetches Schemathesis
python -m benchmarks.fuzz limits [--only WORD]
"""

import argparse
import faulthandler
import logging
import sys
import tempfile
import traceback
from pathlib import Path

from tests.fuzz.readers import good_files, tracebacks

from benchmarks import fuzz_api, fuzz_limits

HUNG_S = 30


def watched(seeds):
    for seed in seeds:
        faulthandler.dump_traceback_later(HUNG_S, exit=True)
        yield seed
    faulthandler.cancel_dump_traceback_later()


def fuzz_readers(options):
    faulthandler.enable()
    logging.disable()
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        for name, (read, path) in good_files(Path(folder)).items():
            if options.only not in name:
                continue
            found = {
                (type(error), *traceback.extract_tb(error.__traceback__)[-1][:2]): (seed, error)
                for seed, error in tracebacks(read, path, watched(range(options.files)))
            }
            print(f"{name}: {len(found)} kinds of traceback", flush=True)
            for seed, error in found.values():
                lines = traceback.format_exception(error, limit=-4, chain=False)
                print(f"seed {seed}:", *(each[:300] for each in lines))
            failed |= bool(found)
    return failed


def main():
    parts = {"readers": fuzz_readers, "api": fuzz_api.main, "limits": fuzz_limits.main}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--files", type=int, default=2000)
    parser.add_argument("--examples", type=int, default=25)
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    sys.exit(parts[options.part](options))


if __name__ == "__main__":
    main()
