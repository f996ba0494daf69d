"""A cache server on loopback, with habits that the packaged ones cannot be given.

It prints a line for each request: the method, the path, the status and the credentials.
"""
import argparse
import http.server
import re
import time

parser = argparse.ArgumentParser()
parser.add_argument("port", type=int)
parser.add_argument("--delay", type=float, default=0, help="seconds before each answer")
parser.add_argument("--busy", type=int, default=0, help="answer each request with 503 so often")
parser.add_argument("--redirect", help="send each request on to this server")
parser.add_argument("--bazel", action="store_true", help="take only the paths of bazel-remote")
parser.add_argument("--damage", action="store_true", help="change the last byte but 20 of an entry")
parser.add_argument("--refuse-first-upload", action="store_true", help="as too large, and slowly")
options = parser.parse_args()
entries, refusals = {}, {}


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self, status, body=b"", **headers):
        time.sleep(options.delay)
        proof = [self.headers[name] for name in ("Authorization", "x-amz-security-token")]
        line = " ".join([self.command, self.path, str(status), *filter(None, proof)])
        print(line + "\n", end="", flush=True)
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        request = (self.command, self.path)
        refusals[request] = refusals.get(request, 0) + 1
        if refusals[request] <= options.busy:
            self.answer(503)
        elif options.redirect:
            self.answer(307, Location=options.redirect + self.path)
        elif options.bazel and not re.fullmatch(r"(/\w+)?/ac/[0-9a-f]{64}", self.path):
            self.answer(400)
        elif self.command == "PUT" and options.refuse_first_upload:
            options.refuse_first_upload = False
            time.sleep(0.5)
            self.answer(413)
        elif self.command == "PUT":
            entries[self.path] = bytearray(body)
            entries[self.path][-21] ^= options.damage
            self.answer(201)
        else:
            self.answer(200 if self.path in entries else 404, entries.get(self.path, b""))

    do_PUT = do_GET

    def log_message(self, *_):
        pass


http.server.ThreadingHTTPServer.request_queue_size = 128
server = http.server.ThreadingHTTPServer(("127.0.0.1", options.port), Handler)
print("ready", flush=True)
server.serve_forever()
