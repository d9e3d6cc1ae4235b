"""The HTTP API and the pages. What the command line imports loads without the web extra."""
