"""An emulated arm64 Debian, with real systemd and a real kernel, to try the package on."""
