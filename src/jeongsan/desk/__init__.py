"""The organisers' desk: a web app on this computer alone.

A request comes in through `access`, and `app` gives it to one of the `screens`, whose script in `static` draws the
answer. A screen works on the `Desk`, which holds the `jobs` and the open `campaign`. Under that lie its `stores`, and
what has been `sent`.
"""
