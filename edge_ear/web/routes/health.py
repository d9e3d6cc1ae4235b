from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from pydantic import BaseModel, Field

from edge_ear.web.auth.callers import needs
from edge_ear.web.backend import Here
from edge_ear.web.routes.door import Door

router = APIRouter(tags=["health"], dependencies=[needs("monitor")])


class Fault(BaseModel):
    reason: str
    message: str


class Health(BaseModel):
    ok: bool
    faults: dict[str, Fault]
    mode: str
    live: bool = Field(description="Whether it watches a live camera.")
    uptime: float
    clock_trusted: bool
    people: int | None
    door: Door
    counters: dict[str, int]


@dataclass(frozen=True)
class _Metrics(Collector):
    health: dict[str, Any]

    def collect(self) -> Iterator[Metric]:
        health, door = self.health, self.health["door"]
        gauges = {
            "ok": ("1 with no fault and no alarm.", health["ok"]),
            "uptime_seconds": ("Since the daemon started.", health["uptime"]),
            "clock_trusted": (
                "0 while people with dates or hours are refused.",
                health["clock_trusted"],
            ),
            "people": ("In the gallery.", health["people"]),
            "door_unlocked": ("1 while the relay is released.", door["unlocked"]),
            "door_open": ("From the door contact.", door["open"]),
            "lockdown": ("1 in lockdown.", door["lockdown"]),
        }
        for name, (meaning, value) in gauges.items():
            if value is not None:
                yield GaugeMetricFamily(f"edge_ear_{name}", meaning, value)
        faults = GaugeMetricFamily("edge_ear_fault", "1 while it lasts.", labels=["part", "reason"])
        for part, fault in health["faults"].items():
            faults.add_metric([part, fault["reason"]], 1)
        alarms = GaugeMetricFamily("edge_ear_alarm", "1 while it lasts.", labels=["reason"])
        for reason in door["alarms"]:
            alarms.add_metric([reason], 1)
        counters = dict(health["counters"])
        frames = CounterMetricFamily("edge_ear_frames", "Looked at.", counters.pop("frames"))
        events = CounterMetricFamily("edge_ear_events", "Of the daemon.", labels=["event"])
        for event, count in counters.items():
            events.add_metric([event], count)
        yield from (faults, alarms, frames, events)


@router.get("/health", response_model=Health)
def health(here: Here) -> Any:
    """Answers 200 during a fault too: read `ok`. Right: `monitor`."""
    return here.device.health()


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
def metrics(here: Here) -> PlainTextResponse:
    """For Prometheus. It names nobody. Right: `monitor`."""
    text = generate_latest(_Metrics(here.device.health()))
    return PlainTextResponse(text, media_type="text/plain; version=0.0.4")
