#!/bin/sh -e
# Runs in the guest as it starts: a TPM, and a camera that shows what is sent to /dev/video1.
modprobe -a uinput evdev tpm_vtpm_proxy
modprobe vivid node_types=0x101 num_inputs=1 input_types=3 num_outputs=1 output_types=1
mkdir -p /var/lib/tpm
# On a busy machine the kernel may give up on it, so it gets the processor first, and more tries.
until [ -e /dev/tpmrm0 ]; do
    [ -z "$tpm" ] || { kill $tpm; wait $tpm; } || true
    chrt 10 swtpm chardev --vtpm-proxy --tpm2 --tpmstate dir=/var/lib/tpm &
    tpm=$!
    for _ in $(seq 60); do [ -e /dev/tpmrm0 ] || sleep 0.25; done
done
for device in 0 1; do
    v4l2-ctl -d $device --set-dv-bt-timings cvt,width=640,height=480,fps=60
done
# Dropping most frames leaves the emulated processor time for its other work.
v4l2-ctl --set-ctrl percentage_of_dropped_buffers=99,osd_text_mode=1
v4l2-ctl -d 0 --set-fmt-video width=640,height=480,pixelformat=BGR3 --set-ctrl loop_video=1
v4l2-ctl -d 1 --set-fmt-video-out width=640,height=480,pixelformat=BGR3
