"""From what the camera sees and what is presented, to a decision."""
