"""The `crowdgauge` command, saying how much of its CPU time is decoding and the network."""

import threading
import time

from crowdgauge.capture.decoding import Decoder
from crowdgauge.cli.main import main
from crowdgauge.vision.runtime import onnxruntime


def _time(owner, method, spans_s):
    plain = getattr(owner, method)

    def timed(*arguments, **settings):
        started_s = time.thread_time()
        try:
            return plain(*arguments, **settings)
        finally:
            spans_s.append(time.thread_time() - started_s)

    setattr(owner, method, timed)


def _tell(spans_s):
    while True:
        print("spent", time.process_time(), sum(spans_s), flush=True)
        time.sleep(0.2)


if __name__ == "__main__":
    _time(onnxruntime.InferenceSession, "run", spans_s := [])
    _time(Decoder, "decode", spans_s)
    threading.Thread(target=_tell, args=[spans_s], daemon=True).start()
    main()
