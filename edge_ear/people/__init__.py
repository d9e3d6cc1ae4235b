"""People, their rights and the site's rules, as plain values."""
