"""A site as it was designed: areas, ponds, reaches and junctions, each draining to the next.

`model.read_site` checks a site, and `routing.route_site` puts a storm through it.
"""
