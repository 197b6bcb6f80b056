"""Where on the table the robot is, and how sure that is: an extended Kalman filter."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nao_bridge.geometry import Point, Pose, compose, from_frame, to_frame, wrap
from nao_bridge.table import Drift, Table
from nao_bridge.vision.sighting import Array

PLACING_METRES, PLACING_RADIANS = 0.01, 0.015  # how well a person puts the robot on its mark
SLIP = 0.003  # metres that the feet wander for each radian of turning
SIGHT_METRES, SIGHT_SHARE = 0.01, 0.03  # the error of a sighting, and its growth with range
SURPRISE = 13.8  # a squared Mahalanobis distance that one sighting in a thousand exceeds


class Guess(NamedTuple):
    """A pose, and the robot's own veer in radians a metre, with the covariance of those four."""

    pose: Pose
    veer: float
    covariance: list[list[float]]

    def after(self, move: Pose, drift: Drift) -> "Guess":
        """Return the guess after a move that odometry measured."""
        length = math.hypot(move.x, move.y)
        pose = compose(self.pose, move._replace(theta=move.theta + self.veer * length))
        step = np.array(pose.point) - self.pose.point
        motion = np.eye(4)
        motion[:2, 2], motion[2, 3] = (-step[1], step[0]), length
        noise = np.zeros((4, 4))
        noise[:2, :2] = np.outer(step, step) * drift.length**2
        noise[:2, :2] += np.eye(2) * (SLIP * move.theta) ** 2
        noise[2, 2] = (drift.turn * move.theta) ** 2 + (drift.veer * length) ** 2
        return Guess(pose, self.veer, (motion @ self.covariance @ motion.T + noise).tolist())

    def blurred(self, metres: float, radians: float) -> "Guess":
        """Return the guess with more doubt."""
        added = np.diag([metres, metres, radians, 0.0]) ** 2
        return self._replace(covariance=(self.covariance + added).tolist())

    def spread(self, offset: Point) -> Point:
        """Return the standard deviations, along x and y, of a point in the robot's frame."""
        x, y = np.array(from_frame(self.pose, offset)) - self.pose.point
        lever = np.array([[1, 0, -y, 0], [0, 1, x, 0]])
        return Point(*np.sqrt(np.diag(lever @ self.covariance @ lever.T)).tolist())

    def spread_along(self, direction: Array | float, shift: ArrayLike = 0j) -> Array:
        """Return the standard deviation of the robot's place in each direction, in radians.

        With `shift`, a complex number, it is what the present doubt grows to over such a walk.
        """
        walk = np.asarray(shift)
        lever = -(walk * np.exp(-1j * direction)).imag
        parts = np.cos(direction), np.sin(direction), lever, lever * np.abs(walk) / 2
        weights = np.stack(np.broadcast_arrays(*parts), axis=-1)
        return np.asarray(np.sqrt((weights @ self.covariance * weights).sum(axis=-1)))

    def surprise(self, landmark: Point, seen: Point) -> float:
        """Return how badly a sighting, in the robot's frame, fits the guess."""
        miss, _, variance = self._compare(landmark, seen)
        return float(miss @ np.linalg.solve(variance, miss))

    def corrected(self, landmark: Point, seen: Point) -> "Guess":
        """Return the guess after a sighting."""
        miss, view, variance = self._compare(landmark, seen)
        covariance = np.array(self.covariance)
        gain = covariance @ view.T @ np.linalg.inv(variance)
        x, y, theta, veer = ((*self.pose, self.veer) + gain @ miss).tolist()
        return Guess(
            Pose(x, y, wrap(theta)), veer, (covariance - gain @ variance @ gain.T).tolist()
        )

    def _compare(self, landmark: Point, seen: Point) -> tuple[Array, Array, Array]:
        expected = to_frame(self.pose, landmark)
        cos, sin = math.cos(self.pose.theta), math.sin(self.pose.theta)
        view = np.array([[-cos, -sin, expected.y, 0], [sin, -cos, -expected.x, 0]])
        noise = np.eye(2) * (SIGHT_METRES + SIGHT_SHARE * math.hypot(*seen)) ** 2
        return np.array(seen) - expected, view, view @ self.covariance @ view.T + noise


def at_start(table: Table) -> Guess:
    """Return the guess for a robot that has just been put on its mark."""
    deviations = [PLACING_METRES, PLACING_METRES, PLACING_RADIANS, table.drift.veer]
    return Guess(table.start, 0.0, (np.diag(deviations) ** 2).tolist())
