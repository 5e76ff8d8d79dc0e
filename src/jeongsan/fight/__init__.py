"""The engine's side of the fight screen: a fight apart from any log, asked for and answered in JSON.

`requests.Fights` is the way in. The desk calls it on its server, and the fight page in the browser, so nothing here
but `page` may import a third-party package, and all that it imports adds to that page's start-up.
"""
