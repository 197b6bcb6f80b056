"""Records the grasp's arm poses while a person guides the limp arm."""

from collections.abc import Callable

from msgspec.structs import replace

from nao_bridge.moves import RELEASE_OFFSET
from nao_bridge.robot.body import Body
from nao_bridge.robot.joints import LIMITS
from nao_bridge.robot.poses import ArmPoses, Poses

ARM = ["RShoulderPitch", "RShoulderRoll", "RElbowYaw", "RElbowRoll", "RWristYaw"]
CLEARANCE = 0.01  # radians kept from a joint's end stop, past which its sensor may read


def teach(body: Body, ask: Callable[[str], object]) -> Poses:
    """Return the body's poses with new ones for the arm. `ask` waits for the person."""

    def record(request: str) -> dict[str, float]:
        body.link.call("ALMotion.setStiffnesses", ARM, 0.0)
        ask(request)
        angles = body.link.call("ALMotion.getAngles", ARM, True)
        return {
            name: round(
                min(max(angle, LIMITS[name][0] + CLEARANCE), LIMITS[name][1] - CLEARANCE), 3
            )
            for name, angle in zip(ARM, angles, strict=True)
        }

    body.move_joints(body.poses.head.hand)
    show = record("Hold the right hand, with the object, where the lower camera sees its marker.")
    ask("Take the object away, lower the arm and let go. The robot will crouch.")
    body.link.call("ALMotion.setStiffnesses", ARM, 1.0)
    body.cancel.clear()  # whoever guided the arm may have brushed the head
    body.take_posture("Crouch")
    ahead, right = RELEASE_OFFSET.x * 100, -RELEASE_OFFSET.y * 100
    reach = record(
        f"Stand the object {ahead:.0f} cm ahead of the point between the feet and {right:.0f} cm "
        "to the right. Put the right hand against it, ready to close."
    )
    ready = record("Draw the arm back, so that it clears the object while the robot crouches.")
    return replace(body.poses, arm=ArmPoses(ready, reach, show))
