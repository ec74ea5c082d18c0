"""A private PulseAudio server whose default input hears what is played into it."""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import BinaryIO


class VirtualMicrophone:
    """A context manager. Programs that run with `environment` know no other sound server."""

    def __enter__(self) -> "VirtualMicrophone":
        self.folder = tempfile.TemporaryDirectory(prefix="chordcl-pulse-")
        home = Path(self.folder.name)
        # Without this a real sound card would be the default where there is one.
        (home / "alsa.conf").write_text(
            "pcm.default { type pulse }\nctl.default { type pulse }\n"
            "pcm.stage { type pulse hint.description Stage }\n"
            "pcm.wire { type pulse device wire }\n"
        )
        self.environment = os.environ | {
            "ALSA_CONFIG_PATH": f"{home}/alsa.conf",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={home}/no-bus",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={home}/no-bus",
            "JACK_DEFAULT_SERVER": home.name,
            "JACK_NO_START_SERVER": "1",
            "PULSE_COOKIE": f"{home}/cookie",
            "PULSE_RUNTIME_PATH": str(home),
            "PULSE_SERVER": f"unix:{home}/native",
            "PULSE_STATE_PATH": str(home),
        }
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--log-level=error"]
        command += ["-L", "module-null-sink norewinds=1"]
        command += ["-L", "module-native-protocol-unix auth-anonymous=1 auth-cookie-enabled=0"]
        self.server = subprocess.Popen(command, env=self.environment, stderr=subprocess.DEVNULL)
        self.processes = [self.server]
        while not (home / "native").exists():
            if self.server.poll() is not None:
                raise RuntimeError("pulseaudio did not start")
            time.sleep(0.01)
        return self

    def play(self, file: Path) -> "subprocess.Popen[bytes]":
        player = subprocess.Popen(["paplay", file], env=self.environment, stderr=subprocess.DEVNULL)
        self.processes.append(player)
        return player

    def wire(self, rate: int) -> BinaryIO:
        """Adds the input "wire", which gets each 16-bit sample at the moment that it is written."""
        pipe = Path(self.folder.name) / "wire"
        settings = ["source_name=wire", f"file={pipe}", f"rate={rate}", "channels=1"]
        command = ["pactl", "load-module", "module-pipe-source", *settings]
        subprocess.run(command, env=self.environment, check=True, stdout=subprocess.DEVNULL)
        return pipe.open("wb", buffering=0)

    def interface(self, channels: int, positions: str | None) -> None:
        """Makes an interface with so many sockets the default input. See `play_sockets`."""
        settings = [f"channels={channels}", *([f"channel_map={positions}"] if positions else [])]
        for command in (
            ["load-module", "module-null-sink", "sink_name=sockets", "norewinds=1", *settings],
            ["set-default-source", "sockets.monitor"],
        ):
            subprocess.run(
                ["pactl", *command], env=self.environment, check=True, stdout=subprocess.DEVNULL
            )

    def play_sockets(self, file: Path) -> None:
        """Plays each channel of a file into the socket of the same number."""
        command = ["paplay", "--device=sockets", "--no-remap", "--no-remix", str(file)]
        self.processes.append(subprocess.Popen(command, env=self.environment))

    def __exit__(self, *_: object) -> None:
        for process in reversed(self.processes):
            process.kill()
            process.wait()
        self.folder.cleanup()
