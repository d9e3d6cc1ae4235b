"""Every kind of event. docs/events.md is generated from this."""

from edge_ear.events.worded import Worded


class Kind(Worded):
    """Its code, its name for people, and what it means."""

    # Decisions
    GRANTED = "granted", "Granted", "A person was let in. `via` says what they presented."
    DENIED = "denied", "Denied", "A person was refused, for the `reason` given."
    VERIFIED = (
        "verified",
        "Photo check",
        "An ear was compared with one person's, and no door was opened. "
        "`accepted` gives the answer.",
    )
    IDENTIFIED = (
        "identified",
        "Photo search",
        "An ear was compared with everyone's, and no door was opened. `accepted` gives the answer.",
    )
    CANDIDATES_LISTED = (
        "candidates_listed",
        "Candidates listed",
        "An operator asked whom an ear resembles.",
    )

    # The door
    UNLOCKED = "unlocked", "Unlocked", "The relay released the door for `seconds`."
    LOCKED = "locked", "Locked", "The relay locked the door again."
    OPENED = "opened", "Door opened", "The contact shows that the door has opened."
    CLOSED = "closed", "Door closed", "The contact shows that the door has closed."
    EXIT = "exit", "Exit", "The exit button was pressed at a door that opens from inside by itself."
    MANUAL_UNLOCK = (
        "manual_unlock",
        "Unlocked by an operator",
        "An `operator` asked for the door to be unlocked.",
    )
    UNLOCK_DROPPED = (
        "unlock_dropped",
        "Unlock dropped",
        "An unlock reached the door too late, and was not carried out.",
    )
    COMMAND_REFUSED = (
        "command_refused",
        "Command refused",
        "A command to the door was not carried out.",
    )
    STANDING_OPEN = (
        "standing_open",
        "Standing open",
        "The door stays unlocked until its open hours end.",
    )
    LOCKDOWN = "lockdown", "Lockdown", "Nobody is admitted until the lockdown is released."
    RELEASED = "released", "Lockdown released", "The lockdown has ended."
    ALARM = "alarm", "Alarm", "The door was forced or held open, or the case was opened."
    ALARM_CLEARED = "alarm_cleared", "Alarm cleared", "The cause of an alarm has gone."
    BAD_READ = (
        "bad_read",
        "Unreadable card",
        "A reader sent something that is neither a card nor a key.",
    )

    # The device
    STARTED = "started", "Started", "The daemon began to work."
    STOPPED = "stopped", "Stopped", "The daemon was stopped."
    FAULT = "fault", "Fault", "A `part` has stopped working. `message` says what to do."
    RECOVERED = "recovered", "Recovered", "That `part` works again."
    CLOCK_TRUSTED = "clock_trusted", "Clock trusted", "Dates and hours can be judged again."
    CLOCK_UNTRUSTED = (
        "clock_untrusted",
        "Clock not trusted",
        "People whose rights depend on the time are refused until it is.",
    )
    KEY_ROTATED = "key_rotated", "Key replaced", "The device key, or what protects it, was changed."
    BACKUP = "backup", "Backup made", "A backup was written."
    RESTORED = "restored", "Backup restored", "A backup was restored."
    PURGED = "purged", "Old data erased", "People or events passed a retention limit."
    DAMAGED_RECORD = (
        "damaged_record",
        "Damaged entry",
        "This entry of the log fails its check, so what it held is not shown.",
    )

    # People and the site
    ADDED = "added", "Person added", "A person was created with no ear."
    ENROLLED = (
        "enrolled",
        "Ears enrolled",
        "Samples were stored. `override` names a check that the operator waived.",
    )
    CHANGED = "changed", "Person changed", "`changed` lists what was changed."
    IMPORTED = (
        "imported",
        "Person received",
        "A person, or a change to them, came from another device.",
    )
    MERGED = "merged", "People merged", "Two records were found to be one person's."
    REMOVED = "removed", "Person removed", "A person was erased for good."
    EXPORTED = "exported", "Data exported", "A person's own data was written to a file."
    LOCKOUT_CLEARED = (
        "lockout_cleared",
        "Lock-out cleared",
        "A person's failed attempts were forgotten.",
    )
    SHEET_IMPORTED = "sheet_imported", "Sheet imported", "A spreadsheet of people was applied."
    SITE_CHANGED = (
        "site_changed",
        "Site changed",
        "A group, a holiday or a door's rule was changed.",
    )

    # Operators and programs
    SIGNED_IN = "signed_in", "Signed in", "An operator signed in."
    SIGN_IN_FAILED = (
        "sign_in_failed",
        "Sign-in failed",
        "A wrong name or password came from `address`.",
    )
    ACCOUNT_ADDED = "account_added", "Account added", "An operator or a token was created."
    ACCOUNT_REMOVED = "account_removed", "Account removed", "An operator or a token was revoked."
    PASSWORD_CHANGED = "password_changed", "Password changed", "An operator chose a new password."
    WEBHOOK_ADDED = "webhook_added", "Webhook added", "Events are now sent to another program."
    WEBHOOK_REMOVED = (
        "webhook_removed",
        "Webhook removed",
        "Events are no longer sent to that program.",
    )

    # The fleet
    FLEET_FOUNDED = "fleet_founded", "Fleet founded", "This device became a station."
    FLEET_INVITED = (
        "fleet_invited",
        "Terminal invited",
        "The station made an invitation for a `terminal`.",
    )
    FLEET_REVOKED = (
        "fleet_revoked",
        "Terminal revoked",
        "The station no longer deals with a `terminal`.",
    )
    FLEET_CHANGED = (
        "fleet_changed",
        "Terminal changed",
        "Whether a `terminal` may enrol was changed.",
    )
    FLEET_JOINED = "fleet_joined", "Fleet joined", "This device became a terminal of a fleet."
    FLEET_LEFT = "fleet_left", "Fleet left", "This device left its fleet."
    FLEET_SUSPENDED = (
        "fleet_suspended",
        "Suspended by the fleet",
        "A terminal stopped admitting a person whom the roster could not vouch for.",
    )
    ROSTER_EXPORTED = "roster_exported", "Roster exported", "A roster file was written."
    ROSTER_IMPORTED = "roster_imported", "Roster imported", "A roster file was applied."
    ROSTER_REFUSED = "roster_refused", "Roster refused", "A roster file was not applied."
    REVIEW_OPENED = (
        "review_opened",
        "Waiting for review",
        "Something from another device needs an operator's decision.",
    )
    REVIEW_SETTLED = "review_settled", "Review settled", "An operator decided on it."
