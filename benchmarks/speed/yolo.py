"""What a user would write around Ultralytics. That is AGPL, so it has its own environment."""

import asyncio
import json
import sys
import time
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from ultralytics import YOLO

PERSON = 0
# What Ultralytics itself would pad 16:9 and 4:3 to, which is quicker than its square default.
HEIGHTS = (384, 480)
FRAME = np.zeros((360, 640, 3), np.uint8)


def predictor(model):
    network = YOLO(model, task="detect")
    predict = partial(network.predict, classes=[PERSON], verbose=False)
    # The model is loaded by its first use, which is best not left to several threads at once.
    predict(FRAME)
    return predict


def export():
    """Export both networks for both back ends, and save the time that each takes."""
    import onnx
    import openvino
    import yaml

    times_s = {}
    for name in ("yolo11n", "yolo26n"):
        # Random weights cost the same, but for finding no boxes.
        weights = f"{name}.pt" if Path(f"{name}.pt").exists() else f"{name}.yaml"
        for height in HEIGHTS:
            made = Path(YOLO(weights).export(format="onnx", imgsz=(height, 640)))
            made = made.rename(f"{name}-{height}.onnx")
            # Its own OpenVINO export fails on torch 2.16.
            (folder := Path(f"{made.stem}_openvino_model")).mkdir(exist_ok=True)
            openvino.save_model(openvino.Core().read_model(made), folder / f"{name}.xml")
            metadata = {each.key: each.value for each in onnx.load(made).metadata_props}
            (folder / "metadata.yaml").write_text(yaml.safe_dump(metadata))
        for form in (f"{name}-{{}}.onnx", f"{name}-{{}}_openvino_model"):
            predict = predictor(form.format(HEIGHTS[0]))
            times_s[form] = min(_cpu_s(predict) for _ in range(10))
    Path("times.json").write_text(json.dumps(times_s))


def _cpu_s(predict):
    started_s = time.process_time()
    predict(FRAME)
    return time.process_time() - started_s


async def watch(model, port, stride, *urls):
    """Send each camera's counts to a WebSocket, with a thread and a model a camera."""
    from websockets.asyncio.server import broadcast, serve

    loop, predictors = asyncio.get_running_loop(), [predictor(model) for _ in urls]
    async with serve(lambda socket: socket.wait_closed(), "127.0.0.1", int(port)) as server:

        def count(number, url):
            results = predictors[number](url, stream=True, vid_stride=int(stride))
            for frames, result in enumerate(results, start=1):
                reading = {"id": number, "count": len(result.boxes), "status": "live"}
                message = json.dumps(reading | {"cameras": [{"frames_analysed": frames}]})
                loop.call_soon_threadsafe(broadcast, server.connections, message)

        await asyncio.gather(*(asyncio.to_thread(count, *each) for each in enumerate(urls)))


def answer(model, port):
    import uvicorn
    from fastapi import FastAPI, UploadFile

    app, predict = FastAPI(), predictor(model)

    @app.post("/v1/count")
    def count(image: UploadFile):
        picture = cv2.imdecode(np.frombuffer(image.file.read(), np.uint8), cv2.IMREAD_COLOR)
        return {"count": len(predict(picture)[0].boxes)}

    uvicorn.run(app, port=int(port), log_level="warning")


if __name__ == "__main__":
    commands = {"export": export, "watch": lambda *a: asyncio.run(watch(*a)), "answer": answer}
    commands[sys.argv[1]](*sys.argv[2:])
