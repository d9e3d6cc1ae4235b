"""The whole loop on simulated people, with no hardware."""
