"""The small network behind the finder and the cover check: some numbers for each 8x8 cell."""

from torch import nn

LAYERS = ((16, 5, 2), (32, 3, 2), (48, 3, 2), (48, 3, 1), (48, 3, 1), (64, 1, 1))
"""Channels, kernel and stride. A cell sees 49 pixels."""
RARE = -4  # the logit that the first number starts at, since most cells hold nothing


def cell_network(numbers: int) -> nn.Module:
    layers, inputs = [], 1
    for channels, kernel, stride in LAYERS:
        convolution = nn.Conv2d(inputs, channels, kernel, stride, kernel // 2, bias=False)
        layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        inputs = channels
    answers = nn.Conv2d(inputs, numbers, 1)
    answers.bias.data[0] = RARE
    return nn.Sequential(*layers, answers)
