"""Watches the table, and publishes `perceived`, the objects' places and the camera's images."""

from array import array
from contextlib import closing
from typing import Annotated

from geometry_msgs.msg import Point, Vector3  # type: ignore[import-untyped]
from msgspec import Meta
from sensor_msgs.msg import Image  # type: ignore[import-untyped]
from std_msgs.msg import ColorRGBA  # type: ignore[import-untyped]
from visualization_msgs.msg import Marker, MarkerArray  # type: ignore[import-untyped]

from dialogue_manager.messages import Observation
from dialogue_manager.nodes.dialogue import DialogueNode
from dialogue_manager.settings import Settings
from nao_bridge.nodes.health import Health, publish_health
from nao_bridge.nodes.stamps import header
from nao_bridge.robot.camera import QVGA, RGB, Camera
from nao_bridge.robot.eyes import Markers, View, open_eye
from nao_bridge.robot.lookout import BEARING, LOOK, SEEN, Look, Seen
from nao_bridge.robot.qi_link import QiLink
from nao_bridge.robot.workers import Poller
from nao_bridge.table import LANDMARK, Landmark, TableObject, read_table
from nao_bridge.topics import OUTLOOK
from nao_bridge.vision.belief import SceneBelief
from nao_bridge.vision.sighting import Place

PAUSE_SECONDS = 0.1  # of real time between frames, however fast simulated time runs
LANDMARK_THICKNESS = 0.002

Seconds = Annotated[float, Meta(gt=0, le=10)]


class PerceptionSettings(Settings, frozen=True):
    """The perception node's parameters."""

    url: str
    table: str | None = None
    markers: Markers = "aruco"
    dictionary: str = "4X4_250"
    period: Seconds = 0.25
    half_life: Seconds = 1.0


class PerceptionNode(DialogueNode[PerceptionSettings]):
    """Is busy after each movement until `perceived` has caught up with the new view."""

    settings_type = PerceptionSettings

    def prepare(self) -> None:
        self._table = read_table(self.settings.table)
        names = [item.name for item in self._table.objects]
        self._belief = SceneBelief(names, self.settings.half_life)
        self._places: dict[str, Place] = {}
        # How often the robot has come to rest, and how many of those times have been dealt with.
        self._rests, self._rests_seen = 1, 0
        self._looked = 0.0
        self._failed = False
        self._objects = self.create_publisher(MarkerArray, "objects", 1)
        self._images = self.create_publisher(Image, "camera/bottom/image_raw", 1)
        self._request = self._answered = Look("")
        self._answer = self.publisher(SEEN)
        self._send_bearing = self.publisher(BEARING)
        self._send_outlook = self.publisher(OUTLOOK, depth=1)
        self.subscribe(LOOK, Look, self._note_request, report=True)
        self.follow_observations(self._note_rest)

    def connect(self) -> None:
        settings = self.settings
        link = self._link = self.cleanup.enter_context(closing(QiLink(settings.url)))
        name = "nao_dialogue_markers"
        self._eye = open_eye(link, self._table, name, settings.markers, settings.dictionary)
        self.cleanup.callback(self._eye.close)
        self._eye.look()  # a camera that does not work refuses the start
        self._camera = Camera(link, "nao_dialogue_images", QVGA, RGB)
        self.cleanup.callback(self._camera.close)

    def start(self) -> None:
        self._poller = Poller(self._watch, PAUSE_SECONDS, self.call_soon, self.complain)
        self.cleanup.callback(self._poller.close)
        publish_health(self, self.settings.url, self._health)

    def on_return(self, node: str) -> None:
        if node == "manager":
            self._belief.repeat()

    def is_busy(self) -> bool:
        return self._rests_seen < self._rests

    def _health(self) -> list[Health]:
        fault = self._poller.fault
        return [Health("camera", "ERROR", str(fault)) if fault else Health("camera", "OK", "sees")]

    def _note_rest(self, observation: Observation) -> None:
        if observation.variables.get("motion") == "false":
            self._rests += 1
            self._poller.hurry()

    def _note_request(self, request: Look) -> None:
        self._request = request
        self._poller.hurry()

    def _watch(self) -> None:
        rests, request = self._rests, self._request
        awaited = self.is_busy() or request != self._answered
        if awaited or self._failed or abs(self.now() - self._looked) >= self.settings.period:
            self._looked, self._failed = self.now(), True
            view = View({}, steady=False)
            try:
                self._link.restore()
                view = self._eye.look(fresh=awaited)
                self._send_outlook(view.outlook)
                if bearing := view.bearing():
                    self._send_bearing(bearing)
                self._failed = False
            finally:
                # If the camera fails, the belief fades rather than standing still.
                self._believe(view, rests)
            if view.steady and request != self._answered:
                self._answered = request
                self._answer(Seen(request.id, view.places))
        if self._images.get_subscription_count():
            self._publish_image()
        else:
            self._camera.close()

    def _believe(self, view: View, rests: int) -> None:
        self._belief.update(self.now(), view.places)
        if view.steady:
            self._places |= view.places
        if (scenes := self._belief.news()) is not None:
            self.observe({"perceived": scenes})
        if self._belief.settled and self._rests_seen < rests:
            self._rests_seen = rests
            self.call_soon(lambda: None)  # has the node report that it is idle
        if self._objects.get_subscription_count():
            markers = [
                self._marker(item.name, item, item.height, self._belief.chances[item.name])
                for item in self._table.objects
            ]
            markers.append(self._marker(LANDMARK, self._table.landmark, LANDMARK_THICKNESS, 1.0))
            self._objects.publish(MarkerArray(markers=markers))

    def _marker(
        self, name: str, item: TableObject | Landmark, height: float, chance: float
    ) -> Marker:
        marker = Marker(header=header(self, "odom"), ns=name, id=item.marker, action=Marker.DELETE)
        if chance and (place := self._places.get(name)):
            red, green, blue = (channel / 255 for channel in item.colour)
            marker.action, marker.type = Marker.ADD, Marker.CYLINDER
            marker.pose.position = Point(x=place.x, y=place.y, z=place.z - height / 2)
            marker.scale = Vector3(x=2 * item.radius, y=2 * item.radius, z=height)
            marker.color = ColorRGBA(r=red, g=green, b=blue, a=chance)
        return marker

    def _publish_image(self) -> None:
        pixels = self._camera.frame().pixels
        height, width, layers = pixels.shape
        image = Image(height=height, width=width, encoding="rgb8", step=width * layers)
        image.header = header(self, "CameraBottom_optical_frame")
        image.data = array("B", pixels.tobytes())
        self._images.publish(image)
