"""The runners' fight page: one HTML file with the fight screen, the engine and the public rules inside.

In the browser, `static/main.js` draws the screen at once. `runtime.js` meanwhile fetches and checks Pyodide, and starts
it in `worker.js`, which answers the screen's requests through `entry.py`.
"""
