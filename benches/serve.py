#!/usr/bin/env python3
"""Times `precedent serve` on loopback with 100 real OpenSSH clients. Linux only; run `cargo build --release` first."""

import fcntl, os, pty, random, select, struct, subprocess, sys, tempfile, termios, time

BINARY = os.path.abspath(sys.argv[1] if len(sys.argv) > 1 else "target/release/precedent")
PLAYERS, TABLES, SECONDS = 100, 25, 20


def status(pid):
    """Resident megabytes, and processor seconds used."""
    fields = open(f"/proc/{pid}/stat").read().rsplit(")", 1)[1].split()
    return int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6, (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def drain(terminals, seconds):
    """Reads what arrives for a while, and gives the count of bytes."""
    count, end = 0, time.time() + seconds
    while time.time() < end:
        for terminal in select.select(terminals, [], [], 0.002)[0]:
            count += len(os.read(terminal, 1 << 16))
    return count


def expect(terminal, keys, text):
    """Types keys, and gives the seconds until the text has come back."""
    while select.select([terminal], [], [], 0)[0]:
        os.read(terminal, 1 << 16)
    seen, start = b"", time.perf_counter()
    os.write(terminal, keys)
    while text not in seen:
        assert select.select([terminal], [], [], 20)[0], (keys, seen)
        seen += os.read(terminal, 1 << 16)
    return time.perf_counter() - start


def connect(name, port):
    terminal, other = pty.openpty()
    fcntl.ioctl(other, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    options = "-F none -o IdentitiesOnly=yes -o UserKnownHostsFile=known -o StrictHostKeyChecking=accept-new"
    client = subprocess.Popen(f"ssh {options} -i {name} -p {port} 127.0.0.1".split(), stdin=other, stdout=other, stderr=other)
    expect(terminal, b"", b"Welcome")
    return client, terminal


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    names = [f"player{number}" for number in range(PLAYERS)]
    for name in names:
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", name, "-f", name], check=True)
    open("keys", "w").write("".join(open(f"{name}.pub").read() for name in names))
    command = [BINARY, "serve", "--listen", "127.0.0.1:0", "--authorized-keys", "keys", "--state-dir", "state"]
    server, clients, terminals = subprocess.Popen(command, stderr=subprocess.PIPE, text=True), [], []
    try:
        port = next(line for line in server.stderr if "listening" in line).split(":")[1].strip()
        empty = status(server.pid)[0]
        for number, name in enumerate(names):
            client, terminal = connect(name, port)
            clients.append(client)
            terminals.append(terminal)
            # One in four opens a table, and the next three sit down at it.
            if number % (PLAYERS // TABLES) == 0:
                expect(terminal, b"\r\r\r", b"clock")
                expect(terminal, b"q", b"share")
            else:
                expect(terminal, b"j\r", b"Waiting")
            drain(terminals, 0.005)
        drain(terminals, 2)
        before = status(server.pid)[1]
        print(f"idle for 5 s: {drain(terminals, 5)} bytes sent, {status(server.pid)[1] - before:.2f} s of processor time")

        # Every table's player hands over to an agent, so that all the tables play on while keys are timed.
        for terminal in terminals[:: PLAYERS // TABLES]:
            expect(terminal, b"s\r", b"agent")
        times, end, dice = [], time.time() + SECONDS, random.Random(1)
        while time.time() < end:
            terminal = dice.choice(terminals)
            times += [expect(terminal, b"?", b"Help"), expect(terminal, b"q", b"quit")]
            drain(terminals, 0.004)
        times.sort()
        print(f"key to frame, {len(times)} keys: median {times[len(times) // 2] * 1e3:.1f} ms, 99th percentile {times[len(times) * 99 // 100] * 1e3:.1f} ms")
        print(f"memory: {(status(server.pid)[0] - empty) / PLAYERS:.1f} MB a player")

        terminal = terminals[0]
        expect(terminal, b"1", b"seed")
        drain([terminal], 0.3)
        steps = [os.write(terminal, b" ") and drain([terminal], 0.1) for _ in range(40)]
        print(f"a step of the Game screen at 80x24: {sum(steps) / len(steps):.0f} bytes on average")
    finally:
        for process in clients + [server]:
            process.kill()
