"""Getting a running service's cameras ready to be taught."""

from itertools import count

from tests.rig.footage import encoded, still
from tests.rig.processes import wait_for

_numbers = count()


def fresh_jpeg():
    """No two are the same picture."""
    shift = next(_numbers)
    return encoded(still().crop((200 + shift, 100, 584 + shift, 388)))


def keep(service, location_id, jpeg=None, **label):
    """Push a frame to a location's main camera, keep it, and give it any label."""
    path, jpeg = f"/v1/teaching/cameras/{location_id}/main/kept", jpeg or fresh_jpeg()

    replies = []

    def kept():
        replies[:] = service.push(f"{location_id}/main", jpeg), service.client.post(path)
        return replies[1].is_success and replies[1].json()

    frame = wait_for(kept, 60, 0.2, explain=lambda: [each.text for each in replies])
    if label:
        service.client.put(f"{path}/{frame['id']}/label", json=label).raise_for_status()
    return frame


def wait_for_trainer(service):
    wait_for(lambda: service.client.get("/v1/teaching/cameras").json()["can_train"], 60)
