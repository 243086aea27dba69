#!/usr/bin/env python3
"""Serves the current folder on a free local port, so that a page from any origin may import its modules."""
import http.server


class Handler(http.server.SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()


with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
    print(f"The site is at http://127.0.0.1:{server.server_port}/", flush=True)
    try:
        server.serve_forever()
    except KeyboardInterrupt:
        pass
