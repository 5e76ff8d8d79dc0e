"""The release of Pyodide that the page runs on. tests/fight/test_page.py checks these against its npm package."""

VERSION = "314.0.8"
# The project's own address, and then that CDN's copy of the npm package, which the hashes were taken from.
FOLDERS = (f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/", f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}/")
# Each file's size and SHA-256.
FILES = {
    "pyodide.mjs": (17_758, "G7jMFPlAWqp81OAMEu3QqFOd6cwCZhjW7lqWY/Nn3HA="),
    "pyodide.asm.mjs": (1_250_259, "IlFLi+aYDiigLIsdY4fOjf5mb8Tt+NVHz/Xc4p/02XI="),
    "pyodide.asm.wasm": (9_597_892, "4U1JzsqbSg4nTqkY86iY3i04gLblVzps/hoiZ+zHAyk="),
    "python_stdlib.zip": (2_545_550, "K9M5ShRb+75bvJ2darkTaru5hsb+9sFCs6KWIieqXCg="),
}
# The page loads no package, so it has this in place of the release's lock file.
LOCK = {
    "info": {"abi_version": "2026_0", "arch": "wasm32", "platform": "emscripten_5_0_3", "python": "3.14.2"},
    "packages": {},
}
