"""Every topic. config/mosquitto/acl says who may use which."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Topics:
    """As the device called `name` uses them."""

    prefix: str
    name: str

    @property
    def head(self) -> str:
        return f"{self.prefix}/roster"

    def own(self, leaf: str) -> str:
        return f"{self.prefix}/terminals/{self.name}/{leaf}"

    def status(self, terminal: str) -> str:
        return f"{self.prefix}/terminals/{terminal}/status"

    def requests(self, terminal: str) -> str:
        return f"{self.prefix}/requests/{terminal}"

    def replies(self, terminal: str) -> str:
        return f"{self.prefix}/replies/{terminal}"
