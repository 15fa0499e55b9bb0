import asyncio
import gc
import socket
import threading
import time
from collections import deque
from contextlib import ExitStack, contextmanager
from urllib.parse import quote

import psutil
import pytest
from tests.rig.cameras import HttpCamera, Recorder
from tests.rig.footage import FEW, clip, encoded, still
from tests.rig.processes import free_port, wait_for, watch
from tests.rig.tap import Tap, self_signed

from crowdgauge.capture import feed as feed_module
from crowdgauge.capture.feed import Feed
from crowdgauge.site.camera import Camera

PASSWORD = "a@b#c%d:e/f!"
EMPTY_RTCP_REPORT = b"$\1\0\x08\x80\xc9\0\1\0\0\0\1"
SMALL = "scale=320:240"


@contextmanager
def running(source, on_frame=None, **settings):
    frames = deque(maxlen=200)
    feed = Feed("test", Camera(source=str(source), **settings), 0, on_frame or frames.append)
    feed.frames = frames
    feed.start()
    try:
        yield feed
    finally:
        feed.stop()
        feed.thread.join(15)


def first_frame(feed, within_s=30):
    return wait_for(lambda: feed.frames and feed.frames[0], within_s, explain=lambda: feed.reason)


@pytest.fixture
def jpegs():
    return [encoded(still(number).resize((320, 240))) for number in FEW]


def test_password_works_raw_encoded_or_in_its_own_field():
    # MediaMTX takes no colon in a password. The HTTP camera below does.
    password = PASSWORD.replace(":", "+")
    with Recorder(logins={"viewer": password}, rtspAuthMethods=["basic"]) as recorder:
        recorder.play("a", clip(filters=SMALL))
        for url, settings in [
            (recorder.url("a", login=f"viewer:{password}@"), {}),
            (recorder.url("a", login=f"viewer:{quote(password, safe='')}@"), {}),
            (recorder.url("a"), {"username": "viewer", "password": password}),
        ]:
            with running(url, **settings) as feed:
                assert first_frame(feed).size_wh == (320, 240)


@pytest.mark.parametrize("scheme", ["Basic", "Digest"])
@pytest.mark.parametrize("path", ["snapshot.jpg", "video.mjpg"])
def test_http_camera_is_read_with_either_login(jpegs, scheme, path):
    with (
        HttpCamera(jpegs, ("viewer", PASSWORD), scheme) as camera,
        running(camera.url(path), username="viewer", password=PASSWORD) as feed,
    ):
        wait_for(lambda: len(feed.frames) >= 2, explain=lambda: feed.reason)
        assert (feed.frames[-1].size_wh, camera.refusals) == ((320, 240), 0)


def test_wrong_password_is_tried_once_for_a_whole_recorder(jpegs):
    with HttpCamera(jpegs, ("viewer", "right"), "Digest") as recorder, ExitStack() as stack:
        feeds = [
            stack.enter_context(
                running(recorder.url(f"{channel}"), username="viewer", password="wrong")
            )
            for channel in range(8)
        ]
        wait_for(
            lambda: all("(401)" in each.reason and "in 5 min" in each.reason for each in feeds)
        )
        assert set(watch(lambda: recorder.refusals, 6)) == {1}


@pytest.mark.parametrize("by", ["playlist", "redirect"])
def test_network_address_cannot_lead_to_a_local_file(by):
    local = clip(FEW, SMALL, suffix=".ts").as_uri()
    playlist = f"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{local}\n".encode()
    with HttpCamera() as camera:
        camera.replies["/a.m3u8"] = (
            (200, {}, playlist) if by == "playlist" else (302, {"Location": local}, b"")
        )
        with running(camera.url("a.m3u8")) as feed:
            wait_for(lambda: "connecting" not in feed.reason)
            assert "not a network camera" in feed.reason
            assert not feed.frames


@pytest.mark.parametrize("ending", [b"", b"#EXT-X-ENDLIST\n"])
def test_playlist_left_by_a_dead_camera_is_not_live(ending):
    with HttpCamera() as gateway:
        playlist = b"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\na.ts\n" + ending
        segment = clip(FEW, SMALL, suffix=".ts").read_bytes()
        gateway.replies = {"/a.m3u8": (200, {}, playlist), "/a.ts": (200, {}, segment)}
        with running(gateway.url("a.m3u8")) as feed:
            wait_for(lambda: "from the past" in feed.reason, explain=lambda: feed.reason)
            assert not feed.frames


@pytest.mark.parametrize("kind", ["rtsp", "hls"])
def test_certificate_is_checked_unless_the_site_says_not_to(recorder, tmp_path, kind):
    recorder.play("a", clip(filters=SMALL))
    tap = Tap(recorder.ports[kind], self_signed(tmp_path))
    url = recorder.url("a", kind).replace("://", "s://").replace(str(tap.target), str(tap.port))
    with running(url) as feed:
        wait_for(lambda: "not trusted" in feed.reason, explain=lambda: feed.reason)
    with running(url, verify_tls=False) as feed:
        assert first_frame(feed).size_wh == (320, 240)


def test_camera_that_goes_on_sending_reports_and_no_video_is_opened_afresh(recorder, monkeypatch):
    monkeypatch.setattr(feed_module, "STUCK_S", 8)
    recorder.play("a", clip(filters=SMALL))
    stuck = threading.Event()

    async def sift(connection, reader):
        if connection == 1 and stuck.is_set():
            await asyncio.sleep(1)
            return EMPTY_RTCP_REPORT
        start = await reader.readexactly(4)
        return start + await (
            reader.readexactly(int.from_bytes(start[2:]))
            if start[:1] == b"$"
            else reader.read(9999)
        )

    tap = Tap(recorder.ports["rtsp"], sift=sift)
    with running(f"rtsp://127.0.0.1:{tap.port}/a") as feed:
        first_frame(feed)
        stuck.set()
        assert "sends no video" in wait_for(lambda: feed.check(time.monotonic()), 10)
        wait_for(lambda: not feed.check(time.monotonic()))
        assert (tap.connections, feed.wary) == (2, True)
        recorder.kill()


def test_one_forbidden_channel_leaves_the_others_alone(jpegs):
    with HttpCamera(jpegs, ("viewer", "right")) as recorder:
        recorder.replies["/forbidden"] = (401, {}, b"")
        with running(recorder.url("snapshot.jpg"), username="viewer", password="right") as sound:
            first_frame(sound)
            with running(recorder.url("forbidden"), username="viewer", password="right") as other:
                wait_for(lambda: "(401)" in other.reason)
            sound.frames.clear()
            wait_for(lambda: len(sound.frames) >= 2, explain=lambda: sound.reason)


def test_changed_password_does_not_lock_the_account(jpegs):
    with HttpCamera(jpegs, ("viewer", "old")) as recorder, ExitStack() as stack:
        url = recorder.url("snapshot.jpg")
        feeds = [
            stack.enter_context(running(url, username="viewer", password="old")) for _ in range(8)
        ]
        assert all(map(first_frame, feeds))
        recorder.login = ("viewer", "new")
        wait_for(lambda: all("in 5 min" in each.reason for each in feeds))
        assert recorder.refusals <= 3


def test_joining_between_distant_key_frames_waits_for_the_next(recorder):
    recorder.play("a", clip(range(300), SMALL, options="-g 150"))
    with running(recorder.url("a", "rtsp")) as early:
        wait_for(lambda: early.frames or "key frame" in early.reason)
    connections = recorder.output.count("is reading from path")
    with running(recorder.url("a")) as feed:
        wait_for(lambda: "waiting for a key frame" in feed.reason)
        assert first_frame(feed).is_key
    assert recorder.output.count("is reading from path") == connections + 1


def test_slow_decoder_skips_ahead_and_never_passes_old_video(recorder):
    recorder.play("a", clip(filters=SMALL))
    seen = []

    def dawdle(frame):
        seen.append((time.monotonic(), frame))
        time.sleep(0.3)

    with running(recorder.url("a"), dawdle):
        wait_for(lambda: len(seen) >= 30, 60)
    assert max(at - frame.taken_at for at, frame in seen) < 2.5
    assert seen[-1][1].taken_at - seen[0][1].taken_at > 6


def test_file_plays_at_its_own_pace_and_starts_again():
    with running(clip(FEW, SMALL)) as feed:
        wait_for(lambda: len(feed.frames) > 21)
    assert feed.frames[21].taken_at - feed.frames[0].taken_at > 1.8


def test_reconnecting_and_removing_cameras_leaks_nothing(recorder, monkeypatch):
    monkeypatch.setattr(feed_module, "FIRST_RETRY_S", 0.001)
    monkeypatch.setattr(feed_module, "LONGEST_RETRY_S", 0.001)
    recorder.play("a", clip(filters=SMALL))
    dead = f"rtsp://127.0.0.1:{free_port()}/a"

    def churn(reconnects, cameras):
        with HttpCamera() as camera, socket.create_server(("127.0.0.1", 0)) as mute:
            # Each connection gives a few frames, and is then cut.
            camera.replies["/a.flv"] = (200, {}, clip(FEW, SMALL, suffix=".flv").read_bytes())
            with running(camera.url("a.flv")), running(f"rtsp://127.0.0.1:{mute.getsockname()[1]}"):
                wait_for(lambda: camera.requests >= reconnects, 120)
        for _ in range(cameras // 50):
            with ExitStack() as stack:
                feeds = [
                    stack.enter_context(running(url)) for url in [recorder.url("a"), dead] * 25
                ]
                first_frame(feeds[-2])
                for each in feeds:
                    each.stop()
        gc.collect()
        process = psutil.Process()
        return threading.active_count(), process.num_fds(), process.memory_info().rss

    threads, descriptors, memory = churn(20, 100)
    threads_after, descriptors_after, memory_after = churn(200, 500)
    assert threads_after <= threads
    assert descriptors_after <= descriptors
    assert memory_after - memory < 100e6


@pytest.mark.parametrize("path", ["snapshot.jpg", "a.m3u8"])
def test_password_does_not_go_to_the_environments_proxy(jpegs, path, monkeypatch):
    with HttpCamera(jpegs, ("viewer", PASSWORD)) as camera, HttpCamera() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url(""))
        monkeypatch.setenv("no_proxy", "")
        playlist = b"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\na.ts\n"
        segment = clip(FEW, SMALL, suffix=".ts").read_bytes()
        camera.replies = {"/a.m3u8": (200, {}, playlist), "/a.ts": (200, {}, segment)}
        with running(camera.url(path), username="viewer", password=PASSWORD):
            wait_for(lambda: proxy.requests or camera.requests > 5)
        assert proxy.requests == 0
