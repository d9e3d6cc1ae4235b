"""HR sheets, in and out."""
