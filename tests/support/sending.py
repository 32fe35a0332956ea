"""Each way in which a page can send a write, as the body of a function of its `url`."""

WAYS = {
    "fetch": "fetch(url, {method: 'POST'}).catch(() => {})",
    "get": "fetch(url).catch(() => {})",
    "xhr": "const x = new XMLHttpRequest(); x.open('POST', url); x.send()",
    "beacon": "navigator.sendBeacon(url)",
    "timer": "setTimeout(() => requestAnimationFrame(() => post(url)), 60)",
    "digest": "crypto.subtle.digest('SHA-256', new Uint8Array(1)).then(() => post(url))",
    "own-channel": """const c = new MessageChannel(); c.port1.onmessage = () => post(url);
        c.port2.postMessage(0)""",
    "own-window": "addEventListener('message', () => post(url), {once: true}); postMessage(0)",
    "form": """const f = document.createElement('form'); f.method = 'post';
        f.action = url + '?status=204'; document.body.append(f); f.submit()""",
    "image": "new Image().src = url + '?' + Math.random()",
    "script": """const s = document.createElement('script'); s.src = url + '?' + Math.random();
        document.head.append(s)""",
    "worker": "worker.postMessage(url)",
    "shared-worker": "shared.port.postMessage(url)",
    "broadcast": "broadcast.postMessage(url)",
}
HELD_BACK = [way for way in WAYS if way != "script"]
"""Behind the barrier, scripts still load."""

_RELAY = "({data}) => fetch(data, {method: 'POST'})"
_NEEDS = {
    "worker": "const worker = new Worker('/worker.js')",
    "shared-worker": "const shared = new SharedWorker('/shared.js')",
    "broadcast": f"""const broadcast = new BroadcastChannel('b'), other = new BroadcastChannel('b');
        other.onmessage = {_RELAY}""",
}


def sender(site, *ways):
    """A script that defines `send[way](url)`."""
    script = {"Content-Type": "text/javascript"}
    site.page(f"onmessage = {_RELAY}", "/worker.js", script)
    site.page(f"onconnect = (e) => e.ports[0].onmessage = {_RELAY}", "/shared.js", script)
    ways = dict.fromkeys(ways)
    needs = ";".join(_NEEDS[way] for way in ways if way in _NEEDS)
    functions = ",".join(f"'{way}': (url) => {{ {WAYS[way]} }}" for way in ways)
    return f"<script>{needs}; const send = {{ {functions} }}</script>"
