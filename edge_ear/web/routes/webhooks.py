from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from edge_ear.web.auth.callers import Admin
from edge_ear.web.backend import Here
from edge_ear.web.inputs import Body, Code, Id, Name
from edge_ear.web.problems import Refused
from edge_ear.web.webhooks.register import LONGEST_URL, Webhooks

router = APIRouter(prefix="/webhooks", tags=["webhooks"])


class NewWebhook(Body):
    name: Name
    url: str = Field(max_length=LONGEST_URL, description="https, or http on loopback.")
    events: list[Code] = Field([], max_length=200, description="Kinds. With none, every kind.")
    certificate: str | None = Field(None, description="PEM, if no public authority signed its own.")


class WebhookRecord(BaseModel):
    id: str
    name: str
    url: str
    events: list[str]
    delivered: int = Field(description="The `seq` up to which it has had its events.")
    waiting: int = Field(description="Counted up to 1,000.")
    failing: str | None


class WebhookList(BaseModel):
    webhooks: list[WebhookRecord]


class AddedWebhook(BaseModel):
    webhook: WebhookRecord
    secret: str = Field(description="Signs each request. Shown only this once.")


@router.get("", response_model=WebhookList)
def list_webhooks(here: Here, _: Admin) -> Any:
    """Right: `admin`."""
    register = Webhooks(here.gallery)
    return {"webhooks": [register.describe(webhook) for webhook in register.all()]}


@router.post("", status_code=201, response_model=AddedWebhook)
def add_webhook(here: Here, caller: Admin, new: NewWebhook) -> Any:
    """It gets the events from now on. Right: `admin`."""
    register = Webhooks(here.gallery)
    webhook = register.add(new.name, new.url, new.events, new.certificate, caller.name)
    return {"webhook": register.describe(webhook), "secret": webhook.secret}


@router.delete("/{webhook:path}", status_code=204)
def remove_webhook(here: Here, caller: Admin, webhook: Id) -> None:
    """By its id or its name. Right: `admin`."""
    register = Webhooks(here.gallery)
    found = register.find(webhook)
    if found is None:
        raise Refused(404, "unknown_webhook", "there is no such webhook")
    register.remove(found, caller.name)
