"""A relay between a browser and the server that can really be cut. A browser's own offline mode lets some through."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Signal:
    def __init__(self, site):
        self.server, self.is_cut, self.loses_answers = (urlsplit(site).hostname, urlsplit(site).port), False, False
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                phone, server, posted = (
                    self.listener.accept()[0],
                    socket.create_connection(self.server),
                    threading.Event(),
                )
                for ends in (phone, server, posted, True), (server, phone, posted, False):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target, posted, is_request):
        with suppress(OSError):
            while (data := source.recv(65536)) and not self.is_cut:
                if is_request and data.startswith(b"POST"):
                    posted.set()
                if not is_request and posted.is_set() and self.loses_answers:
                    break
                target.sendall(data)
        for end in source, target:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
        source.close()

    def close(self):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
