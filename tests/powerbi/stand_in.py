"""A stand-in for Power BI, written from the protocol as docs/powerbi.md describes it."""

import base64
import json
from http.server import BaseHTTPRequestHandler

KEY = "0a1b2c3d-0000-4000-8000-123456789abc"
LINK = "https://app.powerbi.com/view?r=" + base64.b64encode(json.dumps({"k": KEY}).encode()).decode().rstrip("=")
API_HOST = "wabi-test-api.analysis.windows.net"


def pack(names, types, rows, dictionary_size=2, restarted=False, restart_tokens=None):
    """A reply that holds `rows`, using every kind of compression that the service does."""
    schema = [{"N": f"G{at}", "T": kind} | ({"DN": f"D{at}"} if kind == 1 else {}) for at, kind in enumerate(types)]
    dictionaries = {
        column["DN"]: list(dict.fromkeys(row[at] for row in rows if row[at] is not None))[:dictionary_size]
        for at, column in enumerate(schema)
        if "DN" in column
    }
    packed = []
    for previous, row in zip([None, *rows], rows, strict=False):
        marks, cells = {}, []
        for at, value in enumerate(row):
            if previous and previous[at] == value:
                marks["R"] = marks.get("R", 0) | 1 << at
            elif value is None:
                marks["Ø"] = marks.get("Ø", 0) | 1 << at
            else:
                known = dictionaries.get(f"D{at}", [])
                cells.append(known.index(value) if value in known else value)
        packed.append(marks | ({"C": cells} if len(types) > 1 else dict(zip(["G0"], cells, strict=False))))
    if packed:
        packed[0] |= {"S": schema} | ({"RF": True} if restarted else {})
    data_set = {"N": "DS0", "PH": [{"DM0": packed}], "ValueDicts": dictionaries, "IC": restart_tokens is None}
    descriptor = {"Select": [{"Value": f"G{at}", "Name": name} for at, name in enumerate(names)]}
    dsr = {"DS": [data_set | ({"RT": restart_tokens} if restart_tokens else {})]}
    return {"results": [{"result": {"data": {"descriptor": descriptor, "dsr": dsr}}}]}


def failure(message):
    shape = {"odata.error": {"code": "QueryError", "message": {"lang": "en-US", "value": message}}}
    return {"results": [{"result": {"data": {"dsr": {"DataShapes": [shape]}}}}]}


def container(title, entity, names, filters=()):
    query = {"Version": 2, "From": [{"Name": "t", "Entity": entity}], "Select": [{"Name": name} for name in names]}
    titles = [{"properties": {"text": {"expr": {"Literal": {"Value": f"'{title}'"}}}}}]
    visual = {"visualType": "tableEx", "prototypeQuery": query, "vcObjects": {"title": titles}}
    return {"config": json.dumps({"singleVisual": visual}), "filters": json.dumps(list(filters))}


class StandIn:
    def __init__(self):
        self.cluster = "https://wabi-test-redirect.analysis.windows.net/"
        self.tables = {
            "Orders": (["Shop", "Units", "Day"], [1, 4, 7], [[f"shop {n // 3}", n, 86_400_000] for n in range(10)]),
            "Shops": (["Name"], [1], [["=North"], [None], ["007"]]),
        }
        text_box = {"config": json.dumps({"singleVisual": {"visualType": "textbox"}})}
        visuals = [container(entity, entity, names) for entity, (names, _, _) in self.tables.items()]
        self.exploration = {"sections": [{"displayName": "../Sales", "visualContainers": [text_box, *visuals]}]}
        self.page_rows = 4
        self.first_answers = []  # (status, headers) to give before the real answers
        self.encode = lambda body: body
        self.change_reply = lambda reply: reply
        self.hosts, self.commands = [], []

    def answer(self, host, path, key, payload):
        self.hosts.append(host)
        if self.first_answers:
            return *self.first_answers.pop(0), b""
        if path.startswith("/view?r="):
            return 200, {}, f"<script>var resolvedClusterUri = '{self.cluster}';</script>".encode()
        if host != API_HOST or key != KEY:
            return 401, {}, b""
        if path == f"/public/reports/{KEY}/modelsAndExploration?preferReadOnlySession=true":
            return 200, {}, self.encode(json.dumps({"models": [{"id": 7}], "exploration": self.exploration}).encode())
        if path == "/public/reports/querydata?synchronous=true" and payload["modelId"] == 7:
            command = payload["queries"][0]["Query"]["Commands"][0]["SemanticQueryDataShapeCommand"]
            return 200, {}, self.encode(json.dumps(self.change_reply(self._page(command))).encode())
        return 400, {}, b""

    def _page(self, command):
        self.commands.append(command)
        if (entity := command["Query"]["From"][0]["Entity"]) not in self.tables:
            return failure(f"Cannot find table {entity}.")
        names, types, rows = self.tables[entity]
        tokens = command["Binding"]["DataReduction"]["Primary"]["Window"].get("RestartTokens")
        start = int(tokens[0][0]) if tokens else 0
        end = start + self.page_rows
        more = [[str(end - 1)]] if end < len(rows) else None
        return pack(names, types, rows[start:end], restarted=bool(tokens), restart_tokens=more)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, headers, body = self.server.stand_in.answer(
            self.headers["Host"], self.path, self.headers["X-PowerBI-ResourceKey"], sent and json.loads(sent)
        )
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *_):
        pass
