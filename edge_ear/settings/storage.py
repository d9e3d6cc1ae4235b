from dataclasses import dataclass
from pathlib import Path

from edge_ear.settings.schema import setting

_DAYS = (0, 36500)


@dataclass(frozen=True)
class StorageSettings:
    key_file: Path | None = setting(
        None,
        "Where the device key is kept, if not in device.key beside the gallery.",
        example="/media/key/device.key",
    )
    passphrase_file: Path | None = setting(
        None,
        "A file that holds the device key's passphrase. EDGE_EAR_PASSPHRASE and the systemd "
        "credential edge-ear-passphrase do the same.",
        example="/run/edge-ear/passphrase",
    )
    backup_folder: Path | None = setting(
        None,
        "Where the nightly backups go that `edge-ear setup` schedules.",
        example="/media/edge-ear/1A2B-3C4D/backups",
    )
    keep_backups: int = setting(14, "How many of those are kept.", within=(1, 10000))
    keep_events_days: int = setting(
        0, "Events older than this are purged. 0 keeps them for ever.", within=_DAYS
    )
    keep_expired_days: int = setting(
        0,
        "People are erased this long after their last valid day. 0 keeps them for ever.",
        within=_DAYS,
    )
    keep_unused_days: int = setting(
        0,
        "People are erased this long after they were last enrolled, changed or accepted on this "
        "device. 0 keeps them for ever.",
        within=_DAYS,
    )

    @property
    def limits_retention(self) -> bool:
        return any((self.keep_events_days, self.keep_expired_days, self.keep_unused_days))
