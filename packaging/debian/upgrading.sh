# What the package's scripts and edge-ear-rollback share.
HOME_FOLDER=/usr/lib/edge-ear
DATA=/var/lib/edge-ear
# What an upgrade replaced, until the new version has come up:
#   package/ or by-hand/  the old package, or the files of an install made with pip
#   data/                 the gallery as it was
#   was-running           the daemon is to be started again
KEPT=/var/lib/edge-ear-previous
BY_HAND="etc/systemd/system/edge-ear.service etc/systemd/system/edge-ear-standby.service
    etc/systemd/system/edge-ear-backup.service etc/systemd/system/edge-ear-backup.timer
    etc/sysusers.d/edge-ear.conf etc/tmpfiles.d/edge-ear.conf etc/udev/rules.d/70-edge-ear.rules
    usr/local/bin/edge-ear"
DROP_INS=etc/systemd/system/edge-ear.service.d
START_SECONDS=300

has_systemd() { [ -d /run/systemd/system ]; }

daemon() { systemctl show --value --property="$1" edge-ear.service; }

# The standby holds the door meanwhile.
stop_daemon() {
    has_systemd || return 0
    case $(daemon ActiveState) in active | activating) touch $KEPT/was-running ;; esac
    systemctl stop edge-ear.service
    systemctl stop edge-ear-backup.service 2>/dev/null || true
}

keep_data() {
    [ -d $DATA ] && [ ! -d $KEPT/data ] || return 0
    rm -rf $KEPT/data.part
    cp -a $DATA $KEPT/data.part && sync && mv $KEPT/data.part $KEPT/data
}

# As hard links, which take no room until dpkg replaces the originals.
keep_package() {
    [ ! -d $KEPT/package ] && [ ! -d $KEPT/by-hand ] || return 0
    rm -rf $KEPT/package.part
    install -d -m 755 $KEPT $KEPT/package.part
    set -- $HOME_FOLDER /usr/bin/edge-ear /usr/sbin/edge-ear-rollback \
        /usr/lib/systemd/system/edge-ear* /usr/lib/sysusers.d/edge-ear.conf \
        /usr/lib/tmpfiles.d/edge-ear.conf /usr/lib/udev/rules.d/70-edge-ear.rules
    link=--link
    [ "$(stat -c %d $HOME_FOLDER)" = "$(stat -c %d $KEPT)" ] || link=
    cp -a $link --parents "$@" $KEPT/package.part
    cp -a $HOME_FOLDER/DEBIAN $KEPT/package.part
    mv $KEPT/package.part $KEPT/package
}

# It can be active for systemd and yet only stand by, so the daemon itself is asked.
comes_up() {
    # Else the restarts of a version that could not start would count against this one.
    systemctl reset-failed edge-ear.service 2>/dev/null || true
    systemctl start --no-block edge-ear.service
    give_up=$(($(cut -d. -f1 /proc/uptime) + START_SECONDS))
    faults=0
    while [ "$(cut -d. -f1 /proc/uptime)" -lt $give_up ] && [ $faults -lt 3 ]; do
        sleep 3
        [ "$(daemon NRestarts)" -lt 3 ] || return 1
        [ "$(daemon ActiveState)" = active ] || continue
        # A station has no door to ask.
        case $(daemon ExecStart) in *"edge-ear run"*) ;; *) return 0 ;; esac
        case $(/usr/bin/edge-ear door status --json 2>/dev/null) in
        *'"started": true'*) return 0 ;;
        *'"faults": {"'*) faults=$((faults + 1)) ;;
        esac
    done
    return 1
}
