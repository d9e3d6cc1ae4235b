"""A second peer: BlazeEar and its landmarker, from the two ONNX files of their authors."""

from pathlib import Path

import cv2
import numpy as np
import onnxruntime

FILES = ("BlazeEar_web.onnx", "EarLandmarker_web.onnx")
DETECTOR_SIDE, LANDMARKER_SIDE, BOX_UNITS = 128, 192, 256
CONFIDENCE, MARGIN = 0.7, 1.3


class BlazeEar:
    """Gives the box and the landmarks of the likeliest ear, with the authors' default limits."""

    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._detector, self._landmarker = (
            onnxruntime.InferenceSession(str(folder / name), options) for name in FILES
        )

    def detect(self, image: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
        """`image` is BGR. The box is x, y, width and height."""
        side = max(image.shape[:2])
        padding = (side - np.array(image.shape[1::-1])) / 2
        matrix = np.c_[np.eye(2), padding] * DETECTOR_SIDE / side
        small = cv2.warpAffine(image, matrix, (DETECTOR_SIDE,) * 2)
        numbers = {"scale": side / BOX_UNITS, "pad_x": padding[0], "pad_y": padding[1]}
        feeds = {name: np.array(value, np.float32) for name, value in numbers.items()}
        boxes, scores = self._detector.run(
            None, feeds | {"image": cv2.dnn.blobFromImage(small, swapRB=True)}
        )
        if scores.max() < CONFIDENCE:
            return None
        top, left, bottom, right = boxes[scores.argmax()].tolist()
        reach = MARGIN * max(right - left, bottom - top)
        corner = np.array([left + right - reach, top + bottom - reach]) / 2
        matrix = np.c_[np.eye(2), -corner] * LANDMARKER_SIDE / reach
        crop = cv2.warpAffine(image, matrix, (LANDMARKER_SIDE,) * 2)
        blob = cv2.dnn.blobFromImage(crop, 1 / 127.5, mean=(127.5,) * 3, swapRB=True)
        ((shares,),) = self._landmarker.run(None, {"image": blob})
        return np.array([left, top, right - left, bottom - top]), corner + shares * reach
