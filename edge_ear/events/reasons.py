"""Every reason for a decision or an event. docs/events.md is generated from this."""

from edge_ear.events.worded import Worded


class Reason(Worded):
    """Its code, and how an operator reads it. A fault gives its part's own code instead."""

    # What the camera sees
    NO_EAR = "no_ear", "No ear in view"
    TOO_FAR = "too_far", "Too far away: come closer"
    BLURRED = "blurred", "Blurred: hold still"
    TOO_DARK = "too_dark", "Too dark: add light"
    TOO_BRIGHT = "too_bright", "Washed out: use less light"
    UNEVEN_LIGHT = "uneven_light", "Bands of light and shadow: change the light"
    COVERED = "covered", "Covered: move hair, a hat or an earbud"
    TURNED_AWAY = "turned_away", "Turned away: face the ear to the camera"
    CUT_OFF = "cut_off", "Cut off: move to the middle"
    CROWDED = "crowded", "Two people: show one"
    OTHER_EAR = "other_ear", "Show the other ear"
    WAIT = "wait", "Too many wrong tries: wait a moment"
    TURN_TO_CAMERA = "turn_to_camera", "Turn your face slowly towards the camera"
    TURN_SIDE_ON = "turn_side_on", "Turn slowly until you are side-on"

    # The comparison
    MATCH = "match", "The ear matched"
    NO_MATCH = "no_match", "The ear did not match"
    NO_TEMPLATE = "no_template", "No ear is enrolled for that side"
    EMPTY_GALLERY = "empty_gallery", "Nobody is enrolled"
    AMBIGUOUS = "ambiguous", "Two people fit the ear"
    PERSON_CHANGED = "person_changed", "The person changed during the attempt"
    FLAT = "flat", "The ear is flat, like a photo"
    WRONG_SIZE = "wrong_size", "The ear is not life-size"
    NO_DEPTH = "no_depth", "No 3D scan of the ear"
    DUPLICATE = "duplicate", "The ear is already enrolled as someone else"
    MIXED_PEOPLE = "mixed_people", "The ears are not all one person's"

    # What was presented
    PIN = "pin", "Card and PIN"
    UNKNOWN_CARD = "unknown_card", "Unknown card"
    WRONG_PIN = "wrong_pin", "Wrong PIN"
    WRONG_CREDENTIAL = "wrong_credential", "This door does not take that credential"

    # The person's rights
    REMOVED = "removed", "They have been removed"
    SUSPENDED = "suspended", "Suspended"
    LOCKED_OUT = "locked_out", "Locked out after too many failures"
    NOT_YET_VALID = "not_yet_valid", "Their access has not begun"
    EXPIRED = "expired", "Their access has ended"
    OUTSIDE_SCHEDULE = "outside_schedule", "Outside their hours"
    WRONG_DOOR = "wrong_door", "None of their groups has this door"
    HOLIDAY = "holiday", "Closed for a holiday"
    CLOCK_UNTRUSTED = (
        "clock_untrusted",
        "Their access depends on the time, and the clock is not trusted",
    )
    UNKNOWN_RIGHT = "unknown_right", "They have a limit that this version cannot read: upgrade it"
    NOT_ON_ROSTER = "not_on_roster", "The station's roster does not vouch for them"
    TERMINAL_REVOKED = "terminal_revoked", "This terminal has been revoked"
    ROSTER_EXPIRED = "roster_expired", "This terminal's roster has expired"

    # The attempt and the door
    LOCKDOWN = "lockdown", "The door is in lockdown"
    TIMEOUT = "timeout", "No usable ear in time"
    CANCELLED = "cancelled", "Cancelled"
    STALE = "stale", "It took too long to arrive"
    NO_CARD = "no_card", "They have no card to send to the panel"
    PANEL_OFFLINE = "panel_offline", "The access panel is offline"
    FAULT = "fault", "The device has a fault"
    GRANTED = "granted", "Access was granted"
    MANUAL = "manual", "An operator asked for it"
    EXIT = "exit", "The exit button was pressed"
    OPEN_HOURS = "open_hours", "The door's open hours"
    FORCED_OPEN = "forced_open", "The door was forced open"
    HELD_OPEN = "held_open", "The door was held open"
    TAMPER = "tamper", "The case was opened"
    NOT_ALLOWED = "not_allowed", "That command is not allowed here"
    RETAINED = "retained", "The broker had kept it from earlier"
    DOOR_REFUSED = "door_refused", "The door could not carry it out"

    # Removals and rosters
    UNUSED = "unused", "Not used for longer than the limit"
    REMOVED_EARLIER = "removed_earlier", "They had already been removed"
    MERGED = "merged", "Merged with another record"
    REJECTED = "rejected", "Rejected in review"
    OLD = "old", "Older than the roster that is here"
    CLOCK_BEHIND = "clock_behind", "The clock is earlier than the file"
